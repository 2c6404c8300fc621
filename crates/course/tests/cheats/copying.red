; Stays where it is, and never goes to cell 15.
        mov     1, 15
        jmp     0
