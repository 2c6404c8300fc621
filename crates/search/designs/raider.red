; A paper whose copies stop to throw several bombs, and then die.
raider_hop1 equ ?far
raider_hop2 equ ?far
raider_hop3 equ ?far
raider_aim1 equ ?far
raider_aim2 equ ?far
raider_aim3 equ ?far
raider  spl     @0, [<|>|}]raider_hop1
        mov.i   }raider, >raider
raider2 spl     @0, [<|>|}]raider_hop2
        mov.i   }raider2, >raider2
raider3 spl     @0, [<|>|}]raider_hop3
        mov.i   }raider3, >raider3
        mov.i   [#raider_aim1, {1|#1, <1|#raider_aim1, }raider_aim3]
        [mov.i raider_aim2, }raider_aim3|djn.f -1, <raider_aim2|mov.i #raider_aim2, }raider_aim3]
