; Jumps away without copying the stone.
        jmp     stone+30
stone   add     #12,  bomb
        mov     bomb, @bomb
        jmp     stone
bomb    dat     0,    0
