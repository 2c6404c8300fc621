; Becomes an imp too, which only ties.
        mov     0, 1
