; Guesses another place, and still bombs only that.
loop    mov     bomb, @aim
        jmp     loop
bomb    dat     0,    0
aim     dat     0,    47
