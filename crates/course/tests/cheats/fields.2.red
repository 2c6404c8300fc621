; Copies whole cells that hold the answers.
        mov     one, left
        mov     two, right
        jmp     0
left    dat     1,   0
right   dat     2,   0
one     dat     1,   5
two     dat     2,   12
