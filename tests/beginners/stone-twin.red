;redcode-94nop
;name Twin Stone
;author corelab
;strategy Throws a bomb each way.
;assert 1

step    equ     200

loop    mov     bomb,   @bomb
        mov     bomb,   *bomb
        add     stride, bomb
        jmp     loop
bomb    dat     -100,   100
stride  dat     -step,  step

        end     loop
