;redcode-88
;name Shrike
;author corelab
;strategy One-shot: scans until it sees something, sweeps from there with SPL, and then with DAT.
;assert 1

step    equ     2382
gap     equ     13
first   equ     1832
lead    equ     16
sweeps  equ     425
guard   equ     98

top     add     stride,    look
look    cmp     first-gap, first
        jmp     found
        jmp     top
found   mov     look,      aim
        add     #lead,     aim
sweep   mov     stun,      <aim
        mov     stun,      <aim
        djn     sweep,     #sweeps
        spl     0,         <top-guard
wipe    mov     blank,     <aim
        jmp     wipe,      <top-guard
blank   dat     #0,        #top-aim
stun    spl     0,         top-aim
aim     dat     #0,        #0  ; a sweep ends here, and so starts again
stride  dat     #step,     #step

;expect given core[look+first] = spl 1, 1: reaches sweep by 5
;expect spares sweep..wipe

        end     look
