;redcode-94
;name Knotweed
;author corelab evolve
;strategy It behaves like a paper, a stone and a quickscan.
;assert CORESIZE == 8000 && MAXPROCESSES > 64

grinder_away1 equ     -3436
sower_away1   equ     244
sower_away2   equ     418
sower_hop1    equ     2293
sower_hop2    equ     865
sower_aim1    equ     -1362
sower_aim2    equ     -164
sower_aim3    equ     -3912
sower_turn    equ     2667
grinder_step  equ     -2365
grinder_trail equ     3456
scan_apart    equ     125
scan_gap      equ     2000
scan_fan      equ     5
scan_reach    equ     37
scan_bombs    equ     22

boot          spl     1
              spl     1
              spl     1
              mov     <grinder_boot1,        {grinder_boot1
grinder_boot1 spl     grinder+grinder_away1, grinder+8
              mov     <sower_boot1,          {sower_boot1
sower_boot1   spl     sower+sower_away1,     sower+8
              mov     <sower_boot2,          {sower_boot2
sower_boot2   jmp     sower+sower_away2,     sower+8

sower         spl     @sower,      <sower_hop1
              mov     }sower,      >sower
              mov     sower_bomb,  }sower_aim1
              mov     sower_bomb,  }sower_aim2
              mov     sower_bomb,  }sower_aim3
              mov     {sower,      <sower2
sower2        jmp     @sower2,     >sower_hop2
sower_bomb    dat     <sower_turn, <2*sower_turn

grinder       spl     #grinder_step, <-grinder_step
grinder2      mov     {grinder+4,    grinder+4
              add     grinder,       grinder2
              djn.f   grinder2,      {grinder_trail

quick         sne     found+scan_apart,     found+scan_apart+scan_gap
              seq     found+scan_apart+2*scan_gap, found+scan_apart+3*scan_gap
              jmp     choose
              sne     found+2*scan_apart,   found+2*scan_apart+scan_gap
              seq     found+2*scan_apart+2*scan_gap, found+2*scan_apart+3*scan_gap
              jmp     once,                 <table
              sne     found+3*scan_apart,   found+3*scan_apart+scan_gap
              seq     found+3*scan_apart+2*scan_gap, found+3*scan_apart+3*scan_gap
              jmp     once
              sne     found+4*scan_apart,   found+4*scan_apart+scan_gap
              seq     found+4*scan_apart+2*scan_gap, found+4*scan_apart+3*scan_gap
              jmp     once,                 >table
              sne     found+5*scan_apart,   found+5*scan_apart+scan_gap
              seq     found+5*scan_apart+2*scan_gap, found+5*scan_apart+3*scan_gap
              jmp     once,                 {once
              sne     found+9*scan_apart,   found+9*scan_apart+scan_gap
              seq     found+9*scan_apart+2*scan_gap, found+9*scan_apart+3*scan_gap
              jmp     once,                 }once
              sne     found+42*scan_apart,  found+42*scan_apart+scan_gap
              seq     found+42*scan_apart+2*scan_gap, found+42*scan_apart+3*scan_gap
              jmp     twice
              sne     found+28*scan_apart,  found+28*scan_apart+scan_gap
              seq     found+28*scan_apart+2*scan_gap, found+28*scan_apart+3*scan_gap
              jmp     twice,                <table
              sne     found+56*scan_apart,  found+56*scan_apart+scan_gap
              seq     found+56*scan_apart+2*scan_gap, found+56*scan_apart+3*scan_gap
              jmp     twice,                >table
              sne     found+70*scan_apart,  found+70*scan_apart+scan_gap
              seq     found+70*scan_apart+2*scan_gap, found+70*scan_apart+3*scan_gap
              jmp     twice,                {once
              sne     found+126*scan_apart, found+126*scan_apart+scan_gap
              seq     found+126*scan_apart+2*scan_gap, found+126*scan_apart+3*scan_gap
              jmp     twice,                }once
              sne     found+39*scan_apart,  found+39*scan_apart+scan_gap
              seq     found+39*scan_apart+2*scan_gap, found+39*scan_apart+3*scan_gap
              jmp     twice,                {table
              sne     found+45*scan_apart,  found+45*scan_apart+scan_gap
              seq     found+45*scan_apart+2*scan_gap, found+45*scan_apart+3*scan_gap
              jmp     twice,                }table
              sne     found+15*scan_apart,  found+15*scan_apart+scan_gap
              seq     found+15*scan_apart+2*scan_gap, found+15*scan_apart+3*scan_gap
              jmp     twice,                {twice
              sne     found+27*scan_apart,  found+27*scan_apart+scan_gap
              seq     found+27*scan_apart+2*scan_gap, found+27*scan_apart+3*scan_gap
              jmp     twice,                }twice
              jmp     boot

twice         mul.ab  table,      found
once          mul.b   table,      found
choose        jmn.f   attack,     @found
              add     #scan_gap,  found
              jmn.f   attack,     @found
              add     #scan_gap,  found
              jmn.f   attack,     @found
              add     #scan_gap,  found
attack        mov     shell,      @found
found         mov     shell,      *scan_apart
              add     #-scan_fan, found
              djn     attack,     #scan_bombs
              jmp     boot
              dat     5,          5
table         dat     14,         3
              dat     9,          9
shell         dat     scan_reach, 1

              end     quick
