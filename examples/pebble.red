;redcode-94
;name     Pebble
;author   corelab
;strategy A stone: throws a bomb at every fourth cell, and is small enough
;strategy to hide between them.
;assert   CORESIZE % 4 == 0

step    equ     3044  ; a multiple of 4, so no bomb lands on the loop

aim     add.ab  #step, bomb   ; move the pointer on
        mov.i   bomb,  @bomb  ; copy the bomb to where it points
        jmp.b   aim
bomb    dat.f   #0,    #0     ; both the bomb and the pointer

;expect survives
;expect always bomb.b % 4 == 0

        end     aim
