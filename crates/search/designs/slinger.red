; A paper whose copies are stones.
slinger_hop1 equ ?far
slinger_hop2 equ ?far
slinger_step equ ?step
slinger_step2 equ ?step
slinger_aim1 equ ?far
slinger_aim2 equ ?far
slinger_trail equ ?far
slinger spl     @0, [<|>|}]slinger_hop1
        mov.i   }slinger, >slinger
slinger2 spl    @0, [<|>|}]slinger_hop2
        mov.i   }slinger2, >slinger2
slinger3 spl    #slinger_step, [<|>]slinger_step2
slinger4 mov.i  [{|}|<|>|$]slinger_aim1, [{|}|<|>|$]slinger_aim2
        add.f   slinger3, slinger4
        djn.f   slinger4, [<|{]slinger_trail
