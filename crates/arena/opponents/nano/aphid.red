;redcode-nano
;name Aphid
;author corelab
;strategy Clear: two wipes and a trail of decrements.
;assert 1

near    equ     56
far     equ     28
first   equ     68
guard   equ     47
src     equ     76
trail   equ     31

start   mov.i   near,   <far
        spl     #first, <guard
wipe    mov.i   src,    {-1
        mov.i   src,    {-2
        djn.f   wipe,   <trail

        end     start
