; Starts imps without end, each one point further round the ring.
pump_turn equ   ?ring
pump_aim equ    ?far
pump_trail equ  ?far
pump_mark equ   ?far
pump    spl     #pump_turn, [<|>]pump_aim
        add.a   pump, pump_go
pump_go [djn.f|jmp] pump_imp-pump_turn, [<|{]pump_trail
pump_imp mov.i  [#pump_mark, pump_turn|#pump_turn, *0]
