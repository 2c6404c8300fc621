;redcode
;name Gravel
;author corelab
;strategy Stone: two bombs in every four cycles, then a clear that also stops imps.
;assert 1

step    equ     1171
first   equ     500
second  equ     4321
throws  equ     600

gate    dat     0,      tail-gate+3
blank   dat     <1,     tail-gate+3
stride  dat     step,   step
pair    dat     first,  second  ; the next two targets
start   mov     blank,  *pair
        mov     blank,  @pair
        add.f   stride, pair
        djn.b   start,  #throws
        spl     #0,     >gate
wipe    mov     blank,  >gate
tail    djn.f   wipe,   >gate

        end     start
