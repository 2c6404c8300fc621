; After so many turns of the loop, this wipes the core to finish off what is left.
turns   equ     ?
gate    equ     (wipe-DISTANCE)  ; the pointer, which also stops imps
        mov.i   blank, gate
        spl     #0,    >gate
wipe    mov.i   blank, >gate
        djn.f   wipe,  >gate
blank   dat     <DRIFT, blank-gate+2
;expect reaches wipe
