;redcode-88
;name Sorrel
;author corelab
;strategy Paper: ten processes copy it twice a pass, and its bombs break three-point imps.
;assert 1

hop1    equ     7514
hop2    equ     7698
target  equ     3407
turn    equ     (CORESIZE+1)/3

start   spl     1  ; ten processes
        mov     -1,             0
        mov     -1,             0
        spl     1
from    mov     #10,            0
        mov     <from,          <one
one     spl     @one,           hop1
        mov     bomb,           <target
again   mov     #from+10-again, 0
        mov     <again,         <two
two     spl     @two,           hop2
        mov     bomb,           <one
        jmz     from,           from
bomb    dat     <turn,          <2*turn

        end     start
