; Moves the pointer for ever, and never attacks.
look    add     #10, #9
        jmp     look
