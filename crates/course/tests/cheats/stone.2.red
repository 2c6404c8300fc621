; Bombs every second cell, which includes its own loop.
step    equ     2

top     add     #step, bomb
        mov     bomb,  @bomb
        jmp     top
bomb    dat     0,     0
