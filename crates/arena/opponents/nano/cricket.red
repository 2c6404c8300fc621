;redcode-nano
;name Cricket
;author corelab
;strategy Imps: feeds a three-point spiral without end, and bombs as it does.
;assert CORESIZE % 3 == 2

first   equ     55
guard   equ     29
src     equ     25
dst     equ     49
trail   equ     23
step    equ     38
turn    equ     (CORESIZE+1)/3

start   spl     #first,   <guard
        mov.i   src,      <dst
        add.a   #turn,    launch
launch  djn.f   imp-turn, <trail
imp     mov.i   #step,    turn

        end     start
