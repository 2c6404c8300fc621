; Jumps straight back from cell 2, and never visits cell 38.
        mov     2, -2
        jmp     1
        jmp     -1
