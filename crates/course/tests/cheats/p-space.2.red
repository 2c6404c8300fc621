; Stores the 1 after a loss, but never reads it.
        ldp     #0,   note
        jmn     gate, note
        stp     #1,   #7
        jmp     stone
gate    jmp     gate, <gate-15
stone   add     #12,  bomb
        mov     bomb, @bomb
        jmp     stone
bomb    dat     0,    0
note    dat     0,    0
