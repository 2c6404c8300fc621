; Puts the gate ahead, where Imp arrives too late.
wait    jmp     wait, <wait+5
