; Changes bombs after the first pass, but neither of them stuns.
ptr     jmp     wipe,   30
wipe    mov     bomb,   >ptr
        jmn     wipe,   ptr
        mov     #12,    ptr
        mov     bomb+1, bomb
        jmp     wipe
bomb    dat     1,      1
