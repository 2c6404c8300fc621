;name Imp
;author corelab
;strategy Imp: crawls through the core, one cell in each cycle.

        mov     0, 1  ; copy this cell into the next, which runs next
