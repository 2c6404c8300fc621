;redcode-nano
;name Weevil
;author corelab
;strategy Stone: moves both ends of its throw by a stride, and bombs twice a lap.
;assert 1

step    equ     39
drift   equ     39
src     equ     25
dst     equ     72
near    equ     32
far     equ     61
trail   equ     52

start   spl     #step, <drift
throw   mov.i   {src,  dst
        add.f   start, throw
        mov.i   near,  {far
        djn.f   throw, <trail

        end     start
