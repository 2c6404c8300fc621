; Tests only the B-field, so it misses a jump.
look    add     #10,    #9
        jmz     look,   @look
wipe    mov     bomb,   >look
        jmn     wipe,   look
        mov     #12,    look
        djn     wipe,   #2
        mov     bomb+1, bomb
        jmp     wipe
bomb    spl     0,      0
