; The smallest stone that survives a hit. Its step brings it back to its own bomb, and to no other line.
chip_step equ   ?step
chip_trail equ  ?far
chip    spl     #0, 0
chip2   mov.i   chip_bomb, chip_bomb
        add.ab  #chip_step, chip2
        djn.f   chip2, [<|{]chip_trail
chip_bomb dat   [>-1, >1|<1, {1]
