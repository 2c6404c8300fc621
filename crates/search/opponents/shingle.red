;redcode
;name Shingle
;author corelab
;strategy Stone: three bombs in every five cycles, and then a clear.
;assert 1

step    equ     1115
throws  equ     520
drift   equ     2667

gate    dat     0,       bomb-gate+3
        dat     0,       0
start   mov     bomb,    *aim
        mov     bomb,    @aim
aim     mov     2+step,  *2+2*step
        add.f   stride,  aim
        djn.b   start,   #throws
stride  spl     #3*step, #3*step
        mov     blank,   >gate
        djn.f   -1,      >gate
blank   dat     <drift,  bomb-gate+3
bomb    dat     step,    1

        end     start
