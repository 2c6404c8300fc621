; A paper whose last hop is an imp's step, so that its copies form rings.
drifter_hop1 equ ?far
drifter_hop2 equ ?far
drifter_aim equ ?far
drifter_aim2 equ ?far
drifter_mark equ ?far
drifter_turn equ ?ring
drifter spl     @0, [<|>|}]drifter_hop1
        mov.i   }drifter, >drifter
drifter2 spl    @0, [<|>|}]drifter_hop2
        mov.i   }drifter2, >drifter2
drifter3 spl    @0, [<|>|}]drifter_turn
        mov.i   }drifter3, >drifter3
        mov.i   [#drifter_aim, {drifter_aim2|#drifter_aim, }drifter_aim2|#1, {1]
        mov.i   #drifter_mark, drifter_turn
