; A quickscan: before anything else, it looks at far cells, two in a cycle,
; and bombs round the first that is not empty.
scan_rows equ   ?  ; of 12 cells
scan_gap equ    ?  ; between those cells
scan_fan equ    ?  ; between the bombs
scan_bombs equ  ?  ; pairs of them
after_scan equ  START
quick row for   scan_rows
        sne.i   found+scan_gap*(12*row-8), found+scan_gap*(12*row-7)
        seq.i   found+scan_gap*(12*row-6), found+scan_gap*(12*row-5)
        jmp     found+1-row, <found
        sne.i   found+scan_gap*(12*row-4), found+scan_gap*(12*row-3)
        seq.i   found+scan_gap*(12*row-2), found+scan_gap*(12*row-1)
        jmp     found+1-row
        sne.i   found+scan_gap*(12*row),   found+scan_gap*(12*row+1)
        seq.i   found+scan_gap*(12*row+2), found+scan_gap*(12*row+3)
        jmp     found+1-row, >found
        rof
        jmp     after_scan
; The decoder: how it was jumped to gives the number of a group of four cells.
        for     scan_rows-1
        add.ab  #3,          found
        rof
found   mul.ab  #4*scan_gap, #2
        for     3
        jmn.f   attack,      @found
        add.ab  #scan_gap,   found
        rof
attack  mov.ba  found,       found
volley  mov.i   shell,       @found
        add.f   shell,       found
        mov.i   shell,       *found
        djn.b   volley,      #scan_bombs
        jmp     after_scan
shell   dat     >-scan_fan,  >scan_fan
;expect given core[found+4*scan_gap] = spl 1, 1: writes core[found+4*scan_gap] by 10
;expect given core[found+LAST*scan_gap] = spl 1, 1: writes core[found+LAST*scan_gap] by 50
