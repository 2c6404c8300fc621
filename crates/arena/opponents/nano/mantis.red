;redcode-nano
;name Mantis
;author corelab
;strategy Scanner: bombs as it scans, then clears from the first thing it finds.
;assert 1

step    equ     3
src     equ     74
dst     equ     69
first   equ     15
near    equ     0
trail   equ     14

start   add.ab  #step, look
        mov.i   src,   {dst
look    jmz.f   start, first
wipe    mov.i   near,  >look
        djn.f   wipe,  <trail

;expect given core[look+first] = spl 1, 1: writes core[look+first] by 10
;expect reaches wipe

        end     look
