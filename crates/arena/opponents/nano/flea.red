;redcode-nano
;name Flea
;author corelab
;strategy Scanner: finds the opponent, then clears from there.
;assert 1

step    equ     5
first   equ     18
near    equ     15
guard   equ     68
src     equ     67
trail   equ     32

start   add.ab  #step, look
look    jmz.f   start, first
        spl     #near, <guard
wipe    mov.i   src,   >look
        djn.f   wipe,  {trail

;expect given core[look+first+step] = spl 1, 1: writes core[look+first+step] by 10
;expect reaches wipe

        end     start
