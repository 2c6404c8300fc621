;redcode-94
;name Kudzu
;author corelab evolve
;strategy It behaves like a paper and a quickscan.
;assert CORESIZE == 8000 && MAXPROCESSES > 64

raider_away1 equ     3457
raider_away2 equ     3622
raider_away3 equ     2742
raider_hop1  equ     2343
raider_hop2  equ     3165
raider_hop3  equ     885
raider_aim1  equ     -3908
raider_aim2  equ     -708
raider_aim3  equ     264
scan_apart   equ     125
scan_gap     equ     2000
scan_fan     equ     5
scan_reach   equ     41
scan_bombs   equ     24

boot         spl     1
             spl     1
             spl     1
             mov     <raider_boot1,       {raider_boot1
raider_boot1 spl     raider+raider_away1, raider+8
             mov     <raider_boot2,       {raider_boot2
raider_boot2 spl     raider+raider_away2, raider+8
             mov     <raider_boot3,       {raider_boot3
raider_boot3 spl     raider+raider_away3, raider+8
raider       spl     @raider,             raider_hop1
             mov     }raider,             >raider
raider2      spl     @raider2,            >raider_hop2
             mov     }raider2,            >raider2
raider3      spl     @raider3,            <raider_hop3
             mov     }raider3,            >raider3
             mov.i   #raider_aim1,        {1
             mov     raider_aim2,         }raider_aim3

quick        seq     found+scan_apart,     found+scan_apart+scan_gap
             jmp     choose
             seq     found+2*scan_apart,   found+2*scan_apart+scan_gap
             jmp     once,                 <table
             seq     found+3*scan_apart,   found+3*scan_apart+scan_gap
             jmp     once
             seq     found+4*scan_apart,   found+4*scan_apart+scan_gap
             jmp     once,                 >table
             seq     found+5*scan_apart,   found+5*scan_apart+scan_gap
             jmp     once,                 {once
             seq     found+9*scan_apart,   found+9*scan_apart+scan_gap
             jmp     once,                 }once
             seq     found+42*scan_apart,  found+42*scan_apart+scan_gap
             jmp     twice
             seq     found+28*scan_apart,  found+28*scan_apart+scan_gap
             jmp     twice,                <table
             seq     found+56*scan_apart,  found+56*scan_apart+scan_gap
             jmp     twice,                >table
             seq     found+70*scan_apart,  found+70*scan_apart+scan_gap
             jmp     twice,                {once
             seq     found+126*scan_apart, found+126*scan_apart+scan_gap
             jmp     twice,                }once
             seq     found+39*scan_apart,  found+39*scan_apart+scan_gap
             jmp     twice,                {table
             seq     found+45*scan_apart,  found+45*scan_apart+scan_gap
             jmp     twice,                }table
             seq     found+15*scan_apart,  found+15*scan_apart+scan_gap
             jmp     twice,                {twice
             seq     found+27*scan_apart,  found+27*scan_apart+scan_gap
             jmp     twice,                }twice
             jmp     boot

twice        mul.ab  table,      found
once         mul.b   table,      found
choose       sne     empty,      @found
             add     #scan_gap,  found
attack       mov     shell,      @found
found        mov     shell,      *scan_apart
             add     #-scan_fan, found
             djn     attack,     #scan_bombs
             jmp     boot
             dat     5,          5
table        dat     14,         3
             dat     9,          9
shell        dat     scan_reach, 1
empty        dat     0,          0

             end     quick
