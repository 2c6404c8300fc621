; A paper of seven lines, which drops two bombs between its hops.
planter_hop1 equ ?far
planter_hop2 equ ?far
planter_aim1 equ ?far
planter_aim2 equ ?far
planter_turn equ ?ring
planter spl     @0, [<|>|}]planter_hop1
        mov.i   }planter, >planter
        mov.i   planter_bomb, [>|}]planter_aim1
        mov.i   planter_bomb, [>|}]planter_aim2
        mov.i   {planter, <planter2
planter2 jmp     @0, >planter_hop2
planter_bomb dat [>planter_turn, >2*planter_turn|<planter_turn, <2*planter_turn]
