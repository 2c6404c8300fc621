; A long step that hits only eight cells.
step    equ     1000

top     add     #step, bomb
        mov     bomb,  @bomb
        jmp     top
bomb    dat     #0,    #0
