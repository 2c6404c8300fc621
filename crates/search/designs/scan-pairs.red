; A quickscan of 30 cells. The multiples all differ modulo 16, so the cells are spread evenly.
scan_apart equ  ?1/32
scan_gap equ    ?1/2
scan_fan equ    ?5..9
scan_reach equ  ?60..110
scan_bombs equ  ?14..24
quick   seq.i   found+1*scan_apart, found+1*scan_apart+scan_gap
        jmp     choose
        seq.i   found+2*scan_apart, found+2*scan_apart+scan_gap
        jmp     once, <table
        seq.i   found+3*scan_apart, found+3*scan_apart+scan_gap
        jmp     once
        seq.i   found+4*scan_apart, found+4*scan_apart+scan_gap
        jmp     once, >table
        seq.i   found+5*scan_apart, found+5*scan_apart+scan_gap
        jmp     once, {once
        seq.i   found+9*scan_apart, found+9*scan_apart+scan_gap
        jmp     once, }once
        seq.i   found+42*scan_apart, found+42*scan_apart+scan_gap
        jmp     twice
        seq.i   found+28*scan_apart, found+28*scan_apart+scan_gap
        jmp     twice, <table
        seq.i   found+56*scan_apart, found+56*scan_apart+scan_gap
        jmp     twice, >table
        seq.i   found+70*scan_apart, found+70*scan_apart+scan_gap
        jmp     twice, {once
        seq.i   found+126*scan_apart, found+126*scan_apart+scan_gap
        jmp     twice, }once
        seq.i   found+39*scan_apart, found+39*scan_apart+scan_gap
        jmp     twice, {table
        seq.i   found+45*scan_apart, found+45*scan_apart+scan_gap
        jmp     twice, }table
        seq.i   found+15*scan_apart, found+15*scan_apart+scan_gap
        jmp     twice, {twice
        seq.i   found+27*scan_apart, found+27*scan_apart+scan_gap
        jmp     twice, }twice
        jmp     after_scan
; The jump here has changed the table or a pointer to it, so the product is the multiple that was seen.
twice   mul.ab  table, found
once    mul.b   table, found
choose  sne.i   empty, @found
        add.ab  #scan_gap, found
attack  mov.i   shell, @found
found   mov.i   shell, *scan_apart
        add.ab  #-scan_fan, found
        djn.b   attack, #scan_bombs
        jmp     after_scan
        dat     5, 5
table   dat     14, 3
        dat     9, 9
shell   dat     scan_reach, 1
empty   dat     0, 0
after_scan dat  0, 0
