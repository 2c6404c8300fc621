;redcode-88
;name Vetch
;author corelab
;strategy Imps: a three-point spiral of thirty-two processes, with a clear behind it.
;assert CORESIZE % 3 == 2

away    equ     6787
first   equ     7337
guard   equ     99
turn    equ     (CORESIZE+1)/3

start   mov     imp,   point+away
        spl     clear
        spl     1
        spl     1
        spl     1
        spl     1
        spl     1
        spl     bump
        jmp     @point
bump    add     #turn, point   ; each process starts one point further on
point   dat     #0,    #away
imp     mov     0,     turn
clear   spl     0,     <clear-guard
wipe    mov     blank, <aim
        jmp     wipe,  <clear-guard
blank   dat     <1,    #clear-aim
aim     dat     #0,    #first  ; the wipe ends here, and so starts again

        end     start
