;redcode-nano
;name Gnat
;author corelab
;strategy Stone: three streams of bombs, run by ever more processes.
;assert 1

guard   equ    22
src     equ    45
dst     equ    68
step    equ    21
near    equ    44
first   equ    67
far     equ    20
trail   equ    43

start   spl    #0, <guard
throw   mov.i  src, <dst
        mov.i  {step, {near
        mov.i  <first, <far
        djn.f  throw, {trail

        end    start
