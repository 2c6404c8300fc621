; Runs both counters in one loop, with one process.
left    add     #1, ticks
right   add     #1, tocks
        jmp     left
ticks   dat     0,  0
tocks   dat     0,  0
