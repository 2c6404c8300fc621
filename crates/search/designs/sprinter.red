; A short paper, which multiplies quickly.
sprinter_hop1 equ ?far
sprinter_hop2 equ ?far
sprinter_aim1 equ ?far
sprinter_aim2 equ ?far
sprinter spl    @0, [<|>|}]sprinter_hop1
        mov.i   }sprinter, >sprinter
        mov.i   [#1, {1|#sprinter_aim1, {1|sprinter_aim2, }sprinter_aim1]
        mov.i   [sprinter_aim1, }sprinter_aim2|#sprinter_aim1, }sprinter_aim2|{sprinter_aim1, <sprinter_aim2]
        mov.i   {sprinter, <sprinter2
sprinter2 [jmp|djn.f] @0, [<|>]sprinter_hop2
