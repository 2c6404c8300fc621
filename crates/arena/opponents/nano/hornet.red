;redcode-nano
;name Hornet
;author corelab evolve
;strategy It behaves like a clear.
;assert CORESIZE == 80

number  equ     14
target  equ     -24
source  equ     10
source2 equ     -31
target2 equ     -8

start   spl     #number,  >target
        mov     >source,  }start
copy    mov     >source2, }start
        mov     >start,   }start
        djn.i   copy,     {target2

        end     start
