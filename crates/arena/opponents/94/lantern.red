;redcode
;name Lantern
;author corelab
;strategy One-shot scanner: at the first thing it sees, it sweeps the core twice with SPL, then with DAT.
;assert 1

step    equ     6007
gap     equ     13  ; between the two cells that are compared
first   equ     6140
trail   equ     377

; A sweep ends by overwriting aim. The bomb's fields then choose the next bomb and skip this code.
aim     dat     first+gap,  first
kill    dat     kill-aim,   tail-aim+2
again   spl     #kill-aim,  tail-aim+2
stun    spl     #again-aim, tail-aim+2
scan    add.f   stride,     aim
look    sne.i   *aim,       @aim
        jmp     scan,       <-trail
        mov.a   #stun-aim,  aim
stride  spl     #step,      #step
sweep   mov     *aim,       >aim
        mov     *aim,       >aim
tail    jmp     sweep,      <trail

;expect given core[aim+first] = spl 1, 1: writes core[aim+first] by 10
;expect reaches sweep

        end     look
