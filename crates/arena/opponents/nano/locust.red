;redcode-nano
;name Locust
;author corelab evolve
;strategy It behaves like a clear.
;assert CORESIZE == 80

number  equ     8
source  equ     -37
source2 equ     -25
source3 equ     38
target  equ     -15

start   spl     #number,  }copy
copy    mov     >source,  }start
        mov     >source2, }start
        mov     >source3, }start
        djn.f   copy,     {target

        end     start
