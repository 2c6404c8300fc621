;redcode
;name Wisp
;author corelab
;strategy Imps: a small ring, and nothing else.
;assert CORESIZE % 3 == 2

away    equ     1200
turn    equ     (CORESIZE+1)/3

start   mov     imp,   ring+away
        spl     1
        spl     1
        spl     2
        jmp     @ring
        add.ab  #turn, ring
ring    dat     0,     away
imp     mov.i   0,     turn

        end     start
