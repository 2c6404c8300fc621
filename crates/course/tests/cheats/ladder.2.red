; A plain stone, which beats only the scanners.
step    equ     1236

top     add     #step, bomb
        mov     bomb,  @bomb
        jmp     top
bomb    dat     #0,    #0
