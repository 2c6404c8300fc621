; Stuns for the whole round, and never kills.
step    equ     3020
passes  equ     9

look    add     #step, #15    ; the B-field points to the cell to scan
        jmz.f   look,  @look
wipe    mov     bomb,  >look  ; clear from the find onwards
        jmn     wipe,  look   ; until the pointer comes back here
        mov     #15,   look   ; start the next pass beyond this code
        djn     wipe,  #passes
        mov     kill,  bomb   ; from now on, throw DAT
        jmp     wipe
bomb    spl     0,     0
kill    dat     0,     0
