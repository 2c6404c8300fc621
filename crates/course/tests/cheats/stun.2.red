; A stone, which sometimes kills Leaf early, but stuns nothing.
top     add     #12, ptr
        mov     ptr, @ptr
        jmp     top
ptr     dat     0,   0
