;redcode-94nop
;name Forward Clear
;author corelab
;strategy Wipes the core from its own end on.
;assert 1

aim     dat     0,    5
wipe    mov     bomb, >aim
        jmp     wipe
bomb    dat     0,    5

        end     wipe
