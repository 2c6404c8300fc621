;redcode-nano
;name Louse
;author corelab
;strategy Vampire: scatters jumps into its own loop, where captured processes multiply and work for it.
;assert 1

step    equ     4
trail   equ     59
first   equ     17

start   spl     #-step,      <step
bite    mov.i   fang,        @fang
        add.f   start,       fang
        djn.f   bite,        }trail
fang    jmp     start-first, first

        end     start
