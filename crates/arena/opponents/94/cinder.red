;redcode
;name Cinder
;author corelab
;strategy Stone: throws SPL and MOV pairs that make their victims stun themselves, then clears.
;assert 1

step    equ     6193
first   equ     146
reach   equ     99  ; from the SPL to the MOV
throws  equ     774

gate    dat     0,       tail-gate+3
blank   dat     <1,      tail-gate+3
ember   spl     #0,      reach
bellows mov     -reach,  >-reach
start   add.ab  #step,   aim
        mov     ember,   @aim
aim     mov     bellows, @first
        djn.b   start,   #throws
        spl     #0,      <gate-9
wipe    mov     blank,   >gate
        mov     blank,   >gate
tail    jmp     wipe,    <gate-9

        end     start
