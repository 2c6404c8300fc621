; A paper that spends most of its time on bombs. It multiplies slowly, which leaves a stone beside it more turns.
sower_hop1 equ  ?far
sower_hop2 equ  ?far
sower_aim1 equ  ?far
sower_aim2 equ  ?far
sower_aim3 equ  ?far
sower_turn equ  ?ring
sower   spl     @0, [<|>|}]sower_hop1
        mov.i   }sower, >sower
        mov.i   sower_bomb, [>|}]sower_aim1
        mov.i   sower_bomb, [>|}]sower_aim2
        mov.i   sower_bomb, [>|}]sower_aim3
        mov.i   {sower, <sower2
sower2  jmp     @0, >sower_hop2
sower_bomb dat  [>sower_turn, >2*sower_turn|}sower_turn, }2*sower_turn|<sower_turn, <2*sower_turn]
