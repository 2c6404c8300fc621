;redcode
;name Tar
;author corelab
;strategy Stone: throws SPL and JMP pairs, which trap processes, and then clears.
;assert 1

step    equ     3510
first   equ     130
throws  equ     780

gate    dat     0,     back-gate+3
aim     dat     0,     first
start   add.ab  #step+1, aim
        mov     back,  @aim
        mov     stun,  <aim
        djn.b   start, #throws
stun    spl     0,     0
wipe    mov     blank, >gate
        jmp     wipe
blank   dat     0,     back-gate+3
back    jmp     -1,    0

        end     start
