; Parks a second process where it is safe, and never runs right.
        spl     0
left    add     #1, ticks
        jmp     left
right   add     #1, tocks
        jmp     right
ticks   dat     0,  0
tocks   dat     0,  9
