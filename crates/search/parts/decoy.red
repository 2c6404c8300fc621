; Cells that never run. Scanners waste their time on them.
decoy_length equ ?
decoy filler for decoy_length
        spl     filler, <filler
        rof
;expect at 1: core[decoy].b != 0
