;redcode-nano
;name Mite
;author corelab
;strategy Paper: a forward copier that bombs as it goes.
;assert 1

guard   equ     18
hop     equ     44
src     equ     22
dst     equ     46
trail   equ     69

start   spl     1,     <guard
copy    spl     @copy, hop
        mov.i   }copy, >copy
        mov.i   src,   {dst
        djn.f   -2,    <trail

        end     start
