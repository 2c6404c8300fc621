;redcode-88
;name Kestrel
;author corelab
;strategy Scanner: compares cells close together, carpets them with SPL, and ends with a clear.
;assert 1

step    equ     1558
gap     equ     16
first   equ     1272
strikes equ     95
guard   equ     18

top     add     stride,          look
look    cmp     first-gap,       first
        slt     #stun-top+gap+5, look      ; is it this code?
        jmp     top
        mov     #gap+4,          count
carpet  mov     stun,            <look
count   djn     carpet,          #0
        add     #gap+4,          look
        djn     top,             #strikes
        spl     0,               <top-guard
wipe    mov     blank,           <aim
        jmp     wipe,            <top-guard
blank   dat     #0,              #top-aim
aim     dat     #0,              #top-aim  ; the wipe ends here, and so starts again
stride  dat     #step,           #step
stun    spl     0,               0

;expect given core[look+first-gap] = spl 1, 1: writes core[look+first-gap] by 45
;expect spares top..look

        end     look
