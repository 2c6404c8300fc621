; Walks a few cells on jumps, and then goes back to the start.
        jmp     1
        jmp     1
        jmp     1
        jmp     -3
