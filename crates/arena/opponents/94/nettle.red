;redcode
;name Nettle
;author corelab
;strategy Paper: only six cells long, so it multiplies quickly. Each copy makes two more and drops a few bombs.
;assert 1

hop1    equ     1871
hop2    equ     3359
ahead   equ     700
drift   equ     2500

start   spl     1
        mov     -1,     0  ; two processes become three
        spl     1
one     spl     @one,   hop1
        mov     }one,   >one
        mov     sting,  }ahead
        mov     {one,   <two
two     jmp     @two,   hop2
sting   dat     >drift, }1

        end     start
