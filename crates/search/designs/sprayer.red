; A paper that copies itself on in three hops. It carries no bomb, and throws its own instructions.
sprayer_hop1 equ ?far
sprayer_hop2 equ ?far
sprayer_hop3 equ ?far
sprayer_aim1 equ ?far
sprayer_aim2 equ ?far
sprayer_drift equ ?far
sprayer spl     @0, [<|>|}]sprayer_hop1
        mov.i   }sprayer, >sprayer
sprayer2 spl    @0, [<|>|}]sprayer_hop2
        mov.i   }sprayer2, >sprayer2
        mov.i   [#sprayer_drift, {1|#1, {1|#1, <1|#sprayer_drift, }sprayer_aim1]
        mov.i   [sprayer_aim1, }sprayer_aim2|#sprayer_aim1, }sprayer_aim2|#1, >sprayer_aim2]
        mov.i   {sprayer2, <sprayer3
sprayer3 [jmp|djn.f|jmz.f] @0, [<|>]sprayer_hop3
