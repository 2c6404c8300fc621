; A stone that counts its throws, and ends in a clear that stops imps.
finisher_step equ ?step
finisher_aim equ ?far
finisher_reach equ ?far
finisher_turns equ ?1/16..1/5
finisher_gate equ ?3..12
finisher [spl #0, 0|nop 0, 0]
finisher2 mov.i finisher_bomb, @finisher3
finisher3 mov.i finisher_bomb, *finisher_aim
        add.ab  #finisher_step, finisher3
        djn.b   finisher2, #finisher_turns
        spl     #0, >finisher-finisher_gate
finisher4 mov.i finisher_bomb, >finisher-finisher_gate
        djn.f   finisher4, >finisher-finisher_gate
finisher_bomb dat <finisher_reach, finisher_gate+11
