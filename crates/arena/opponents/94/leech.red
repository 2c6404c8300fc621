;redcode
;name Leech
;author corelab
;strategy Vampire: scatters jumps into a pit where captured processes multiply, then clears.
;assert 1

step    equ     1049
first   equ     1573
bites   equ     1387

gate    dat     0,         pit-gate+20
blank   dat     <1,        pit-gate
stride  dat     -step,     step
fang    jmp     pit-first, first
start   mov     fang,      @fang
        add.f   stride,    fang
        djn.b   start,     #bites
        spl     #0,        <gate-9
wipe    mov     blank,     >gate
        mov     blank,     >gate
        jmp     wipe,      <gate-9
        dat     0,         0
pit     spl     #0,        0
        spl     pit
        jmp     pit

        end     start
