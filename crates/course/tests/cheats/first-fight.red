; An imp, which runs over Duck but only ties.
        mov     0, 1
