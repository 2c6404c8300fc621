;redcode
;name Nightshade
;author corelab
;strategy Paper: three quick hops, with bombs that catch imps.
;assert 1

hop1    equ     2213
hop2    equ     3977
hop3    equ     1361
target  equ     5480
turn    equ     (CORESIZE+1)/3

start   spl     1
        spl     1
        spl     1
one     spl     @one,   hop1
        mov     }one,   >one
two     spl     hop2,   0
        mov     >two,   }two
        mov     bomb,   >target
        mov     <two,   {three
three   djn.f   hop3,   <target
bomb    dat     <turn,  <2*turn

        end     start
