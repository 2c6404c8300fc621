;redcode
;name Harrier
;author corelab
;strategy Scanner: compares two cells, and lays a carpet of SPL between them.
;assert 1

step    equ     2474
gap     equ     12
first   equ     310
strikes equ     60

gate    dat     0,              tail-gate+3
seek    add.f   stride,         look
look    seq.i   first+gap,      first
        slt.ab  #tail-gate+gap, look
        djn.f   seek,           <-300
        mov.ab  #gap+2,         left
lay     mov     stun,           >look
left    djn.b   lay,            #0
        sub.ab  #gap+2,         look
        djn.b   seek,           #strikes
stun    spl     #0,             0
wipe    mov     blank,          >gate
        djn.f   wipe,           >gate
blank   dat     <1,             tail-gate+3
stride  dat     step,           step
tail    dat     0,              0

        end     look
