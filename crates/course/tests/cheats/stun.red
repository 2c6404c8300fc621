; Stuns for the whole round, and never kills.
ptr     jmp     wipe, 30
wipe    mov     bomb, >ptr
        jmn     wipe, ptr
        mov     #12,  ptr
        jmp     wipe
bomb    spl     0
