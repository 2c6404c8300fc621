;redcode-94nop
;name Comparing Scanner
;author corelab
;strategy Compares two cells, and stuns both if they differ.
;assert 1

step    equ     40

eye     dat     120,    100
scan    add.f   stride, eye
        sne.i   *eye,   @eye
        jmp     scan
        mov     stun,   *eye
        mov     stun,   @eye
        jmp     scan
stun    spl     0,      0
stride  dat     step,   step

        end     scan
