;redcode
;name Hawkweed
;author corelab
;strategy Quick scan and paper: looks at forty cells, bombs round the first thing it sees, then spreads.
;assert 1

first   equ     1940
apart   equ     88  ; between the cells that are looked at
spread  equ     4   ; between the bombs
hop1    equ     856
hop2    equ     1772
target  equ     4739

start   equ     found-40

pair    for     20
        seq.i   found+first+apart*2*pair, found+first+apart*(2*pair+1)
        mov.ab  #first+apart*2*pair, found
        rof
found   jmz.b   paper,               #0
        sne.i   blank,               @found
        add.ab  #apart,              found
        mov.ba  found,               found
attack  mov     bomb,                @found
        mov     bomb,                *found
        add.f   fan,                 found
        djn.b   attack,              #8
paper   spl     1
        spl     1
        spl     1
one     spl     @one,                hop1
        mov     }one,                >one
two     spl     @two,                hop2
        mov     }two,                >two
        mov     bomb,                >target
        mov     bomb,                }-target
        djn.f   -2,                  <hop1
bomb    dat     >1,                  }1
fan     dat     -spread,             spread
blank   dat     0,                   0

;expect reaches paper by 25
;expect given core[found+first+2*apart] = spl 1, 1: writes core[found+first+2*apart] by 30
;expect given core[found+first+41*apart] = spl 1, 1: writes core[found+first+41*apart] by 30

        end     start
