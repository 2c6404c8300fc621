;redcode-nano
;name Midge
;author corelab
;strategy Paper: copies its bombing loop away backwards, and runs both.
;assert 1

guard   equ     54
src     equ     19
dst     equ     25
near    equ     31
far     equ     72
hop     equ     24
trail   equ     37

start   spl     #5,     >guard
        mov.i   {start, {copy
        mov.i   src,    <dst
        mov.i   {near,  {far
copy    djn.f   hop,    <trail

        end     start
