; Bombs all eight cells without looking.
n       for     8
        mov     aim, aim+8+8*n
        rof
main    jmp     0
aim     dat     0,   0
