;name Pebble
;author corelab
;strategy Stone: throws a bomb at every fourth cell.

step    equ     28  ; a multiple of 4, so the bombs miss the loop

top     add     #step, bomb   ; move the aim
        mov     bomb,  @bomb  ; throw
        jmp     top
bomb    dat     #0,    #0     ; its B-field is the aim
