;redcode
;name Dodder
;author corelab
;strategy Paper: every copy also starts a ring of imps.
;assert CORESIZE % 3 == 2

hop1    equ     2341
hop2    equ     4519
trail   equ     1000
turn    equ     (CORESIZE+1)/3

start   spl     1
        spl     1
        spl     1
one     spl     @one,   hop1
        mov     }one,   >one
two     spl     @two,   hop2
        mov     }two,   >two
        spl     2
ring    spl     imp-turn
        add.a   #turn,  ring
        djn.f   two,    <trail
imp     mov.i   #trail, turn

        end     start
