;redcode-94
;name     Lookout
;author   corelab
;strategy A scanner: looks for a cell that is not empty, and sweeps the core
;strategy from there, twice with SPL to slow the enemy and then with DAT.
;assert   CORESIZE == 8000

step    equ     2256  ; a multiple of 16, so the eye never rests on the code

eye     dat.f   #0,    #0    ; where it looks, and later where it writes
look    add.ab  #step, eye
        jmz.f   look,  @eye  ; go on while that cell is empty

sweep   mov.i   paint,      >eye
        jmn.b   sweep,      eye  ; until the eye has come round to itself
        mov.ab  #after-eye, eye  ; start again just past the code
        djn.b   sweep,      #3
        mov.i   bomb,       paint
        jmp.b   sweep

paint   spl.b   #0, #0
bomb    dat.f   #0, #0

;expect given core[eye+step] = spl 1, 1: writes core[eye+step] by 5
;expect spares look..sweep
;expect survives

after   end     look
