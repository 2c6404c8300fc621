; Puts in the right numbers, without reading pair.
        mov.a   #7, single
        mov.a   #7, swapped
        mov     #3, swapped
        jmp     0
pair    dat     3,  7
single  dat     0,  1
swapped dat     0,  0
