; Copies each cell to a fixed place, without the pointers.
loop    mov     block,   ptr+15
        mov     block+1, ptr+16
        mov     block+2, ptr+17
        mov     block+3, ptr+18
done    jmp     done
ptr     dat     block,   15
block   dat     1,       1
        dat     2,       2
        dat     3,       3
        dat     4,       4
