;redcode
;name Ivy
;author corelab
;strategy Stone and imps: moves a stone away, then launches a three-point imp spiral.
;assert CORESIZE % 3 == 2

step    equ     1285
away    equ     2000
trail   equ     3000
turn    equ     (CORESIZE+1)/3

start   mov     <from,  {to
        djn.b   start,  #5
to      spl     away
        spl     1
        spl     1
        spl     1
        spl     bump
launch  jmp     imp
bump    add.a   #turn,  launch  ; each process starts one point further on
from    dat     0,      bomb+1
        spl     #0,     <-trail
throw   mov     bomb,   bomb
        add.ab  #step,  throw
        djn.f   throw,  <trail
bomb    dat     >-1,    >1
imp     mov.i   #trail, turn

;expect reaches throw by 20
;expect at throw: here(throw) != throw
;expect reaches imp

        end     start
