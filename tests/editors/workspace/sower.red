;redcode-94
;name Sower
;assert CORESIZE == 8000

stride  equ     3044

sow     add.ab  #stride, seed
        mov.i   seed, @seed
        jmp     sow
seed    dat     #0, #0
