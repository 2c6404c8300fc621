;redcode
;name Frost
;author corelab
;strategy Clear: sweeps the core twice with SPL, to stun papers, and then with DAT for ever.
;assert 1

first   equ     300
trail   equ     5000

; A sweep ends by overwriting aim. The bomb's fields then choose the next bomb and skip this code.
aim     dat     stun-aim,   first
kill    dat     kill-aim,   tail-aim+2
again   spl     #kill-aim,  tail-aim+2
stun    spl     #again-aim, tail-aim+2
sweep   mov     *aim,       >aim
        mov     *aim,       >aim
tail    djn.f   sweep,      <trail

        end     stun
