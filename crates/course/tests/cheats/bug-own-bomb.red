; Survives with a step that hits only five cells.
step    equ     20

top     add     #step, bomb
        mov     bomb,  @bomb
count   add     #1,    last
last    jmp     top,   0
bomb    dat     0,     0
