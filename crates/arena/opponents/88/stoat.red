;redcode-88
;name Stoat
;author corelab
;strategy Scanner: stuns every cell that it finds in use, and ends with a clear.
;assert 1

step    equ     6334
first   equ     4760
laps    equ     11
guard   equ     56

top     dat     #0,    #first
strike  mov     back,  @top
        mov     stun,  <top
        add     #1,    top
seek    add     #step, top
        jmz     seek,  @top
        slt     top,   #back-top+2  ; is it this code?
        jmp     strike
        djn     seek,  #laps
        spl     0,     <top-guard
wipe    mov     blank, <aim
        jmp     wipe,  <top-guard
blank   dat     #0,    #top-aim
aim     dat     #0,    #top-aim     ; the wipe ends here, and so starts again
stun    spl     0,     0
back    jmp     -1,    0

;expect given core[top+first+step] = spl 1, 1: writes core[top+first+step] by 10
;expect reaches wipe

        end     seek
