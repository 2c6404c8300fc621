; Launches a ring of imps. They seldom win, but they are hard to kill, so they
; turn losses into ties.
imp_step equ    ?  ; a few of these go round the core, and one cell further
imp_away equ    ?
after_imps equ  START
launch  mov.i   imp,       ring+imp_away
        spl     after_imps
        for     DOUBLINGS
        spl     1
        rof
        spl     2
        jmp     @ring
        add.ab  #imp_step, ring  ; each process starts one point further on
ring    dat     #0,        #imp_away
imp     mov.i   IMP
;expect writes core[ring+imp_away+imp_step] by 300
