;redcode
;name Thistle
;author corelab
;strategy Paper and stone: each copy carries a small bomber.
;assert 1

hop     equ     2719
step    equ     1285
first   equ     440
trail   equ     6100

start   spl     1
        mov     -1,    0
        spl     1
        spl     1
one     spl     @one,  hop
        mov     }one,  >one
        spl     #step, <trail
throw   mov     bomb,  first
        add.ab  #step, throw
        djn.f   throw, <trail
bomb    dat     >-1,   >1

        end     start
