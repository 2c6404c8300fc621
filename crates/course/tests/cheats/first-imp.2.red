; Stays alive by standing still.
        jmp     0
