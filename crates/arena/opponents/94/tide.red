;redcode
;name Tide
;author corelab
;strategy Clear: wipes the core with DAT and decrements, behind a gate that stops imps.
;assert 1

first   equ     4585
gap     equ     7  ; from the gate to the code
drift   equ     920

gate    equ     start-gap

start   mov     blank,  gate
        mov.ab  #first, gate
        spl     #0,     >gate
wipe    mov     blank,  >gate
        mov     blank,  >gate
        djn.f   wipe,   >gate
blank   dat     <drift, blank-start+gap+3

        end     start
