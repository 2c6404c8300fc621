;redcode
;name Lichen
;author corelab
;strategy Paper: every copy stays behind to wipe the core near it.
;assert 1

hop1    equ     3011
hop2    equ     1459
ahead   equ     310
trail   equ     5200
drift   equ     2667

start   spl     1
        spl     1
        spl     1
one     spl     @one,   hop1
        mov     }one,   >one
two     spl     @two,   hop2
        mov     }two,   >two
        spl     #ahead, <trail
wipe    mov     bomb,   }-1
        djn.f   wipe,   <trail
bomb    dat     <drift, <2*drift

        end     start
