; Takes a long step that hits only two cells.
step    equ     50

top     add     #step, bomb
        mov     bomb,  @bomb
        jmp     top
bomb    dat     0,     0
