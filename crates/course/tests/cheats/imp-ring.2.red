; Three processes that stand still.
        spl     imp
        spl     imp
imp     jmp     0, 27
