;redcode
;name Mildew
;author corelab
;strategy Paper: eight processes spread copies that turn into imps, which are very hard to kill.
;assert 1

hop1    equ     3814
hop2    equ     2939
spore   equ     3513
drift   equ     3155

start   spl     1
        spl     1
        spl     1
one     spl     @one,   hop1
        mov     }one,   >one
two     spl     @two,   hop2
        mov     }two,   >two
        mov.i   #1,     {spore
        mov.i   #drift, }drift
        mov.i   #spore, 1

        end     start
