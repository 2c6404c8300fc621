; Jumps to the original instead of making a copy.
        jmp     2
        jmp     0
        mov     0, 0
        jmp     -2
