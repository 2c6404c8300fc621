; A paper that copies itself on in three hops, and drops a bomb.
hopper_hop1 equ ?far
hopper_hop2 equ ?far
hopper_hop3 equ ?far
hopper_aim equ  ?far
hopper_turn equ ?ring
hopper  spl     @0, [<|>|}]hopper_hop1
        mov.i   }hopper, >hopper
hopper2 spl     @0, [<|>|}]hopper_hop2
        mov.i   }hopper2, >hopper2
        mov.i   hopper_bomb, [>|}|<|{]hopper_aim
        mov.i   {hopper2, <hopper3
hopper3 [jmp|djn.f] @0, [<|>]hopper_hop3
hopper_bomb dat [<hopper_turn, <2*hopper_turn|>1, }1]
