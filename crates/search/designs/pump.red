; Starts imps without end, each one point further round the ring. It needs a process for each point, or no ring closes.
; All its processes add before the first one jumps, so the jump starts that many points back.
pump_turn equ   ?ring
pump_aim equ    ?far
pump_trail equ  ?far
pump_mark equ   ?far
pump    spl     #pump_turn, [<|>]pump_aim
        add.a   pump, pump_go
pump_go [djn.f|jmp|jmp] pump_imp-PROCESSES*pump_turn, [<|{]pump_trail
pump_imp mov.i  [#pump_mark, pump_turn|#pump_turn, *0]
