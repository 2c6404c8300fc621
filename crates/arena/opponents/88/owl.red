;redcode-88
;name Owl
;author corelab
;strategy Scanner: compares pairs of cells, stuns with SPL and JMP, and ends with a clear.
;assert 1

step    equ     3638
gap     equ     49
first   equ     3276
strikes equ     85
guard   equ     97

top     add     stride,          look
look    cmp     first-gap,       first
        slt     #back-top+gap+2, look      ; is it this code?
        jmp     top
        mov     back,            @look
        mov     stun,            <look
        sub     #gap-1,          look
        mov     back,            @look
        mov     stun,            <look
        add     #gap+1,          look
        djn     top,             #strikes
        spl     0,               <top-guard
wipe    mov     blank,           <aim
        jmp     wipe,            <top-guard
blank   dat     #0,              #top-aim
aim     dat     #0,              #top-aim  ; the wipe ends here, and so starts again
stride  dat     #step,           #step
stun    spl     0,               0
back    jmp     -1,              0

;expect given core[look+first] = spl 1, 1: writes core[look+first] by 10
;expect spares top..look

        end     look
