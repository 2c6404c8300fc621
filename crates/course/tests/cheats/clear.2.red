; A stone, which survives by leaving gaps.
top     add     #4,  ptr
        mov     ptr, @ptr
        jmp     top
ptr     dat     0,   0
