;redcode-94nop
;name Plain Stone
;author corelab
;strategy A first stone, with numbers for labels.
;assert 1

        add     #4, 3
        mov     2,  @2
        jmp     -2
        dat     #0, #0
