;redcode-88
;name Tick
;author corelab
;strategy Vampire: scatters jumps into a pit where captured processes multiply, then clears.
;assert 1

step    equ     7719
first   equ     6312
bites   equ     822
guard   equ     18

top     dat     #-step,    #step
fang    jmp     pit-first, first
start   mov     fang,      @fang
        add     top,       fang
        djn     start,     #bites
        spl     0,         <top-guard
wipe    mov     blank,     <aim
        jmp     wipe,      <top-guard
blank   dat     #0,        #top-aim
aim     dat     #0,        #top-aim  ; the wipe ends here, and so starts again
pit     spl     0
        spl     pit
        jmp     pit

        end     start
