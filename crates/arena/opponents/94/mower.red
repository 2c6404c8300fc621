;redcode
;name Mower
;author corelab
;strategy Scanner: lays a carpet of SPL without pause, and moves it to whatever it sees. Ends with a clear.
;assert 1

step    equ     3025
gap     equ     20
first   equ     521
looks   equ     3070

gate    dat     first+gap, first
carpet  dat     0,         first
blank   dat     <1,        tail-gate+3
stride  dat     step,      step
mow     mov     stun,      >carpet
        add.f   stride,    gate
look    seq.i   *gate,     @gate
        mov.b   gate,      carpet
        djn.b   mow,       #looks
stun    spl     #0,        <gate-9
wipe    mov     blank,     >gate
        mov     blank,     >gate
tail    jmp     wipe,      <gate-9

;expect given core[gate+first] = spl 1, 1: writes core[gate+first+1] by 10
;expect reaches wipe

        end     look
