;redcode-nano
;name Gnat
;author corelab
;strategy Stone: three streams of bombs, run by ever more processes.
;assert 1

guard   equ     67
src     equ     75
dst     equ     79
step    equ     48
near    equ     74
first   equ     50
far     equ     24
trail   equ     46

start   spl     #0,     <guard
throw   mov.i   src,    <dst
        mov.i   {step,  {near
        mov.i   <first, <far
        djn.f   throw,  {trail

        end     start
