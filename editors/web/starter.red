;redcode-94
;name     Scout
;author   you
;strategy Finds the enemy, slows it down, and then wipes it out.
;assert   CORESIZE == 8000

; This is the blue warrior. Point at any word to learn what it does.
; Change the step, and the same round is fought again.
step    equ     2256

; 1. Search: look at cells a step apart, until one is not empty.
eye     dat.f   #0,    #0    ; holds the address to look at
look    add.ab  #step, eye   ; move the eye on
        jmz.f   look,  @eye  ; nothing there? Look again

; 2. Attack: paint over the core from there on, cell by cell.
sweep   mov.i   paint, >eye
        jmn.b   sweep, eye  ; until the eye is back here

; 3. Go round again. After three laps, paint with the bomb.
        mov.ab  #after-eye, eye
        djn.b   sweep,      #3
        mov.i   bomb,       paint
        jmp.b   sweep

paint   spl.b   #0, #0  ; whoever runs this is stuck, and slows down
bomb    dat.f   #0, #0  ; whoever runs this dies

after   end     look
