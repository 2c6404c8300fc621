; A stone that throws three bombs in five cycles. The third is a copy of the first.
twister_step equ ?step
twister_aim equ ?far
twister_trail equ ?far
twister spl     #2*twister_step, <2*twister_step
twister2 mov.i  twister_bomb, *twister3
        mov.i   twister_bomb, @twister3
        add.f   twister, twister3
twister3 mov.i  [twister_step+2|twister_aim], *2
        djn.f   twister2, [<|{]twister_trail
twister_bomb dat >-1, >1
