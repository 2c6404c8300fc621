; Jumps away from the DAT, into empty core.
        jmp     2
        dat     0, 0
