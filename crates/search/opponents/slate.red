;redcode
;name Slate
;author corelab
;strategy Stone: moves empty cells about, and decrements as it goes.
;assert 1

step    equ     3364
trail   equ     2400

start   spl     #step, <-step
throw   mov     <3+step, 3-step
        add.f   start, throw
        djn.b   throw, <trail

        end     start
