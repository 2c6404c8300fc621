;redcode-nano
;name Earwig
;author corelab
;strategy Clear: two forward wipes, with a bomb of its own that decrements.
;assert 1

first   equ     45
guard   equ     5
other   equ     75
trail   equ     45
near    equ     36
far     equ     55

start   spl     #first, }guard
wipe    mov.i   bomb,   >start
        mov.i   bomb,   }other
        djn.f   wipe,   >trail
bomb    dat     <near,  >far

        end     start
