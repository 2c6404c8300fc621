; Makes many processes, but no copies.
        spl     0
        jmp     -1
