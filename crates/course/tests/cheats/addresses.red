; Uses the numbers of the cells as addresses.
        jmp     5
        dat     0, 0
        jmp     0
        dat     0, 0
        dat     0, 0
        jmp     2
