; Starts one imp for each of its processes, each one point further round the ring.
spiral_turn equ ?ring
spiral_mark equ ?far
spiral  spl     spiral_next
spiral_go jmp   spiral_imp
spiral_next add.a #spiral_turn, spiral_go
        dat     0, 0
spiral_imp mov.i #spiral_mark, spiral_turn
