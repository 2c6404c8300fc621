; After so many turns of the loop, this covers the core twice with SPL, which
; slows down whatever it hits, and then with DAT, which kills it.
turns   equ     ?
drag    equ     ?
gate    equ     (stun-DISTANCE)  ; its B-field aims, and its A-field picks the bomb
        mov.b   AIM,            gate
        add.ab  #AIM-gate-LEAD, gate
        mov.a   #stun-gate,     gate
stun    spl     #again-gate,    kill-gate+3
sweep   mov.i   *gate,          >gate
        mov.i   *gate,          >gate
        djn.f   sweep,          <drag
again   spl     #kill-gate,     kill-gate+3
kill    dat     kill-gate,      kill-gate+3
;expect reaches sweep
