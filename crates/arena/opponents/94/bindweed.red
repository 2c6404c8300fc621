;redcode
;name Bindweed
;author corelab
;strategy Paper: eight processes copy it on in three hops, and every copy drops bombs.
;assert 1

hop1    equ     1871
hop2    equ     3359
hop3    equ     5113
target  equ     700
drift   equ     2500

start   spl     1
        spl     1
        spl     1
one     spl     @one,   hop1
        mov     }one,   >one
two     spl     @two,   hop2
        mov     }two,   >two
        mov     bomb,   >target
        mov     {two,   <three
three   jmp     @three, hop3
bomb    dat     <drift, <2*drift

        end     start
