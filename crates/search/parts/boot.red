; Copies the code far away, and runs the copy. What stays here misleads scanners.
boot_away equ   ?
after_boot equ  START
boot cell for   LAST-FIRST+1
        mov.i   FIRST+cell-1, FIRST+cell-1+boot_away
        rof
        jmp     after_boot+boot_away
;expect writes core[after_boot+boot_away] by 300
