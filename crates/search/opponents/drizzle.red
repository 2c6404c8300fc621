;redcode
;name Drizzle
;author corelab
;strategy Clear: one process wipes the core backwards.
;assert 1

first   equ     7000

aim     dat     0,     first
start   mov     blank, <aim
        jmp     start
blank   dat     0,     -9

        end     start
