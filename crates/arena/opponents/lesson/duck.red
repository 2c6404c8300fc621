;name Duck
;author corelab
;strategy Sits still in a loop of four cells, and never attacks.

top     jmp     1    ; on to the next cell
        jmp     1
        jmp     1
        jmp     top  ; and round again
