;redcode-nano
;name Midge
;author corelab
;strategy Paper: copies its bombing loop away backwards, and runs both.
;assert 1

guard   equ    22
src     equ    45
dst     equ    68
near    equ    21
far     equ    44
hop     equ    67
trail   equ    20

start   spl    #5, >guard
        mov.i  {start, {copy
        mov.i  src, <dst
        mov.i  {near, {far
copy    djn.f  hop, <trail

        end    start
