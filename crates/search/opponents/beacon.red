;redcode
;name Beacon
;author corelab
;strategy One-shot scanner: looks with JMZ, then wipes from there with DAT.
;assert 1

step    equ     2936
drift   equ     2667

eye     dat     0,      0
        dat     0,      0
        dat     0,      0
start   add.ab  #step,  eye
        jmz.f   start,  @eye
        spl     #0,     {0
wipe    mov     blank,  >eye
        djn.f   wipe,   >eye
blank   dat     <drift, blank-eye+2

        end     start
