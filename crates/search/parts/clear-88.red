; After so many turns of the loop, this wipes the core to finish off what is left.
turns   equ     ?
gate    equ     (wipe-DISTANCE)  ; it stops imps
        spl     0,     <gate
wipe    mov     blank, <wiper
        jmp     wipe,  <gate
blank   dat     #0,    #gate-wiper
wiper   dat     #0,    #gate-wiper
;expect reaches wipe
