;redcode-88
;name Hail
;author corelab
;strategy Clear: wipes the core for ever, behind a gate of decrements that stops imps.
;assert 1

first   equ     4981
trail   equ     3690
guard   equ     68

start   spl     0,       <start-guard
wipe    mov     blank,   <aim
        mov     blank,   <aim
        djn     wipe,    <start-guard
        jmp     wipe,    <start-guard
blank   dat     <-trail, #start-aim-guard
aim     dat     #0,      #first  ; the wipe ends here, and so starts again

        end     start
