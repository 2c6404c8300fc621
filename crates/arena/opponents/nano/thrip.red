;redcode-nano
;name Thrip
;author corelab
;strategy Stone and imp: bombs in a loop and lets imps fall out of it.
;assert 1

guard   equ     41
src     equ     1
dst     equ     35
near    equ     39
far     equ     71
trail   equ     50
step    equ     59

start   spl     #0,    <guard
throw   mov.i   src,   <dst
        mov.i   near,  {far
        spl     throw, <trail
        mov.i   #step, 1

        end     start
