;redcode-94
;name Careless
;assert 1

        mov.i   bomb, victim
        nop     0
victim  jmp     0
bomb    dat     0, 0
