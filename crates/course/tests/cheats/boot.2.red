; Moves only a jump, which sits there and never bombs.
        mov     wait, bomb+30
        jmp     bomb+30
wait    jmp     0
bomb    dat     0,    0
