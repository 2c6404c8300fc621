;redcode
;name Sickle
;author corelab
;strategy Scanner: buries all of whatever it finds under SPL, and later goes over it again with DAT.
;assert 1

step    equ     9
first   equ     300
laps    equ     2

aim     dat     0,            first
cut     mov     blade,        >aim
        jmn.f   check,        @aim          ; go on to the end of it
seek    add.ab  #step,        aim
        jmz.f   seek,         @aim
check   slt.b   aim,          #blade-aim+1  ; is it this code?
        jmp     cut
        add.ab  #blade-aim+1, aim
        djn.b   seek,         #laps
        mov     kill,         blade
        jmp     seek
kill    dat     0,            0
blade   spl     #0,           1             ; not zero, so that it is found again

;expect given core[aim+first+step] = spl 1, 1: writes core[aim+first+step] by 10
;expect spares cut..check

        end     seek
