; Looks only at the pair that the picture shows.
        seq     aim+48, aim+56
        mov     #48,    aim
        jmz     main,   aim   ; nothing was found
        mov     bomb,   @aim  ; bomb both cells of the pair
        add     #8,     aim
        mov     bomb,   @aim
main    jmp     0             ; a stone or a paper would start here
bomb    dat     0,      0
aim     dat     0,      0
