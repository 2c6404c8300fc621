;redcode-nano
;name Thrip
;author corelab
;strategy Stone and imp: bombs in a loop and lets imps fall out of it.
;assert 1

guard   equ    22
src     equ    45
dst     equ    68
near    equ    21
far     equ    44
trail   equ    67
step    equ    20

start   spl    #0, <guard
throw   mov.i  src, <dst
        mov.i  near, {far
        spl    throw, <trail
        mov.i  #step, 1

        end    start
