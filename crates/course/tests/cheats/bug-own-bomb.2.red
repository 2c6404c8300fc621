; Takes the counting out of the loop.
top     add     #28,  bomb
        mov     bomb, @bomb
last    jmp     top,  45
bomb    dat     0,    0
