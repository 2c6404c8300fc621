; An imp, which goes for ties.
        mov     0, 1
