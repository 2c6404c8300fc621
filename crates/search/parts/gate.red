; At every turn, the jump changes this cell. An imp that walks into it dies.
door    equ     (JUMP-DISTANCE)
;expect writes core[door] by 300
