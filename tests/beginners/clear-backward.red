;redcode-94nop
;name Backward Clear
;author corelab
;strategy Wipes the core backwards, until it hits itself.
;assert 1

wipe    mov     bomb, <bomb
        jmp     wipe
bomb    dat     #0,   #-3

        end     wipe
