;redcode
;name Heron
;author corelab
;strategy Scanner: stuns each thing it finds with SPL and JMP, and clears once it has seen itself often enough.
;assert 1

step    equ     4076
first   equ     91
laps    equ     11

gate    dat     0,     back-gate+3
aim     dat     0,     first
blank   dat     <1,    back-gate+3
strike  mov     back,  @aim
        mov     stun,  <aim
        mov     stun,  <aim
        add.ab  #2,    aim
seek    add.ab  #step, aim
        jmz.f   seek,  @aim
        slt.b   aim,   #back-aim+3  ; is it this code?
        jmp     strike
        djn.b   seek,  #laps
        spl     #0,    <gate-9
wipe    mov     blank, >gate
        mov     blank, >gate
        jmp     wipe,  <gate-9
stun    spl     0,     0
back    jmp     -2,    0

;expect given core[aim+first+step] = spl 1, 1: writes core[aim+first+step] by 10
;expect spares strike..wipe

        end     seek
