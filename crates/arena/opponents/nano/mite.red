;redcode-nano
;name Mite
;author corelab
;strategy Paper: a forward copier that bombs as it goes.
;assert 1

guard   equ    22
hop     equ    45
src     equ    68
dst     equ    21
trail   equ    44

start   spl    1, <guard
copy    spl    @copy, hop
        mov.i  }copy, >copy
        mov.i  src, {dst
        djn.f  -2, <trail

        end    start
