; At every turn, the DJN takes 1 from another cell. That damages code for free.
trail   equ     ?
;expect writes core[JUMP+trail-3] by 300
