;redcode-94
;name <img src=x>Idler
;assert CORESIZE == 8000

        spl     0
        jmp     -1
