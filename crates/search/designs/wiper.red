; A paper whose copies stay behind to clear the core near them.
wiper_hop1 equ  ?far
wiper_hop2 equ  ?far
wiper_aim equ   ?far
wiper_aim2 equ  ?far
wiper_trail equ ?far
wiper_turn equ  ?ring
wiper   spl     @0, [<|>|}]wiper_hop1
        mov.i   }wiper, >wiper
wiper2  spl     @0, [<|>|}]wiper_hop2
        mov.i   }wiper2, >wiper2
wiper3  spl     #wiper_aim, [<|>|}]wiper_aim2
wiper4  mov.i   wiper_bomb, [}|>]wiper3
        djn.f   [wiper3|wiper4], [<wiper_trail|{wiper_trail|>wiper3]
wiper_bomb dat  [<wiper_turn, <2*wiper_turn|>1, }1]
