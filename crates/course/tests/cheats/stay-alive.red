; Adds the jump, but after the DAT, where it never runs.
        dat     0, 0
        jmp     0
