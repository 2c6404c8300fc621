;redcode-88
;name Clover
;author corelab
;strategy Paper: eight processes copy it in one pass, and each copy bombs before it copies again.
;assert 1

hop     equ     1871
target  equ     700
drift   equ     2500

start   spl     1
        spl     1
        spl     1
from    mov     #8,     0
        mov     <from,  <to
to      spl     @to,    hop
        mov     bomb,   <target
        add     #drift, to
        jmz     from,   from
bomb    dat     <drift, <2*drift
        dat     #0,     #0

        end     start
