;redcode
;name Kite
;author corelab
;strategy Stone and scanner: bombs as it looks, and sweeps from the first thing that it sees.
;assert 1

step    equ     3560
first   equ     1210
second  equ     4730
trail   equ     5100

aim     dat     second,     first
kill    dat     kill-aim,   empty-aim+2
again   spl     #kill-aim,  empty-aim+2
start   add.f   stride,     aim
        mov     empty,      *aim
        jmz.f   start,      @aim
        mov.a   #stun-aim,  aim
stride  spl     #step,      #step
sweep   mov     *aim,       >aim
        mov     *aim,       >aim
        djn.f   sweep,      <trail
stun    spl     #again-aim, empty-aim+2
empty   dat     0,          0

        end     start
