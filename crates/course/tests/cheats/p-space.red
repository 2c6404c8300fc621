; Always stores the 1 and runs the stone.
        stp     #1,   #7
        jmp     stone
gate    jmp     gate, <gate-15
stone   add     #12,  bomb
        mov     bomb, @bomb
        jmp     stone
bomb    dat     0,    0
note    dat     0,    0
