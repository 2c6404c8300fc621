;redcode
;name Flint
;author corelab
;strategy Stone: a self-splitting bomber that also drags a trail of decrements.
;assert 1

step    equ     1285  ; a multiple of the length, so that only the bomb is ever hit
trail   equ     3000
guard   equ     40

start   spl     #0,    <-guard
throw   mov     bomb,  bomb
        add.ab  #step, throw
        djn.f   throw, <trail
bomb    dat     >-1,   >1

        end     start
