; A stone with no bomb: it moves empty cells about, and takes 1 from others.
grinder_step equ ?step
grinder_trail equ ?far
grinder spl     #grinder_step, <-grinder_step
grinder2 mov.i  [{|<]grinder+4, grinder+4
        add.f   grinder, grinder2
        djn.f   grinder2, [<|{]grinder_trail
