;redcode-94nop
;name First Silk
;author corelab
;strategy Four processes copy it, with round numbers for steps.
;assert 1

start   spl     1
        spl     1
silk    spl     @silk, 1000
        mov     }silk, >silk
        mov     bomb,  >300
bomb    dat     0,     0

        end     start
