;redcode-nano
;name Aphid
;author corelab
;strategy Clear: two wipes and a trail of decrements.
;assert 1

near    equ    22
far     equ    45
first   equ    68
guard   equ    21
src     equ    44
trail   equ    67

start   mov.i  near, <far
        spl    #first, <guard
wipe    mov.i  src, {-1
        mov.i  src, {-2
        djn.f  wipe, <trail

        end    start
