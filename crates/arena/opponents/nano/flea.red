;redcode-nano
;name Flea
;author corelab
;strategy Scanner: finds the opponent, then clears from there.
;assert 1

step    equ    22
first   equ    45
near    equ    68
guard   equ    21
src     equ    44
trail   equ    67

start   add.ab #step, look
look    jmz.f  start, first
        spl    #near, <guard
wipe    mov.i  src, >look
        djn.f  wipe, {trail

        end    start
