; Copies only four of its six lines.
size    equ     4
step    equ     17

top     mov     #size, top
copy    mov     <top,  <to
        jmn     copy,  top
to      spl     @to,   27
        add     #step, to
        jmp     top
