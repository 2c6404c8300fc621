; A stone that splits twice, so that it keeps its share of the processes beside imps.
pelter_step equ ?step
pelter_trail equ ?far
pelter  spl     #0, 0
        spl     #0, 0
pelter2 mov.i   pelter_bomb, pelter
        add.ab  #pelter_step, pelter2
        djn.f   pelter2, [<|{]pelter_trail
pelter_bomb dat [>-1, >1|<1, {1]
