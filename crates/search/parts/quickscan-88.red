; A quickscan: before anything else, it looks at CELLS far cells, two in a cycle,
; and bombs round one that is not empty.
scan_gap equ    ?  ; between those cells
scan_fan equ    ?  ; between the bombs
scan_bombs equ  ?
after_scan equ  START
quick row for   CELLS/2
        cmp     found+scan_gap*(2*row+2), found+scan_gap*(2*row+3)
        mov     #scan_gap*(2*row+2),      found
        rof
found   jmz     after_scan, #0
; The decoder: it is the second of the two cells, unless the first has a number.
        jmn     attack,     @found
        add     #scan_gap,  found
attack  add     #scan_fan*(scan_bombs/2), found
volley  mov     shell,      @found
        sub     #scan_fan,  found
        djn     volley,     #scan_bombs
        jmp     after_scan
shell   dat     #0,         #0
;expect given core[found+4*scan_gap] = spl 1, 1: writes core[found+4*scan_gap] by 100
