;name Hawk
;author corelab
;strategy Scanner: looks for the opponent, stuns it, and then clears the core.

step    equ     12
size    equ     11

look    add     #step, #2     ; the B-field points to the cell to look at
        jmz.f   look,  @look  ; keep looking while both its fields are 0
        slt     #size, look   ; if that cell is part of Hawk,
again   mov     #size, look   ; point just past Hawk instead
wipe    mov     bomb,  >look  ; bomb every cell from there on
        jmn     wipe,  look   ; until the pointer comes back to Hawk
        djn     again, #2     ; the first two passes stun
        mov     kill,  bomb   ; and the rest kill
        jmp     again
bomb    spl     0,     0
kill    dat     0,     0
