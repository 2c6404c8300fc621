; Parks a second process where it is safe, and never runs right.
        spl     park
left    add     #1, ticks
        jmp     left
right   add     #1, tocks
        jmp     right
park    jmp     0
ticks   dat     0,  0
tocks   dat     0,  9
