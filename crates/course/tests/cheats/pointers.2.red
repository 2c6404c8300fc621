; Makes gem look like empty core, so that every cell is a copy.
        jmp     0
gem     dat     0,  0
ptr     dat     10, 15
