; Writes to the two cells directly, without following ptr.
        mov     gem, ptr+15
        mov     gem, ptr+10
        jmp     0
gem     dat     7,   7
ptr     dat     10,  15
