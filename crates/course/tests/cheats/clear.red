; Stops after one pass.
        jmp     wipe
ptr     dat     0,    10
wipe    mov     bomb, >ptr
        jmn     wipe, ptr
        jmp     0
bomb    dat     1,    1
