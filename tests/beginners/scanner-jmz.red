;redcode-94nop
;name First Scanner
;author corelab
;strategy Drops one bomb on each thing that it finds.
;assert 1

step    equ     10

eye     dat     0,     0
scan    add     #step, eye
        jmz.f   scan,  @eye
        mov     bomb,  @eye
        jmp     scan
bomb    dat     0,     0

        end     scan
