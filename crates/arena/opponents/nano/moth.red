;redcode-nano
;name Moth
;author corelab
;strategy Paper and clear: copies itself away backwards, and each copy ends in a wipe.
;assert 1

guard   equ     73
hop     equ     52
far     equ     70
src     equ     12
dst     equ     73
trail   equ     62

start   spl     #5,     <guard
        mov.i   {start, {copy
copy    spl     hop,    {far
wipe    mov.i   src,    <dst
        djn.f   wipe,   {trail

        end     start
