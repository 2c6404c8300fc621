;redcode
;name Halo
;author corelab
;strategy Imps: a three-point spiral of sixteen processes, with a clear behind it.
;assert CORESIZE % 3 == 2

away    equ     2054
first   equ     7794
turn    equ     (CORESIZE+1)/3

gate    dat     0,      first
blank   dat     <1,     tail-gate+3
start   mov     imp,    launch+away
        spl     clear
        spl     1
        spl     1
        spl     1
        spl     1
        spl     bump
launch  jmp     away
bump    add.a   #turn,  launch  ; each process starts one point further on
        dat     0,      0
imp     mov.i   #first, turn
clear   spl     #0,     >gate
wipe    mov     blank,  >gate
tail    djn.f   wipe,   >gate

        end     start
