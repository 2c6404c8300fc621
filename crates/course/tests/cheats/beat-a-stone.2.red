; Sends both copies a round distance, so that they pile up.
        spl     1           ; two processes
        spl     1           ; four processes
one     spl     @one, 2000  ; start them 2,000 cells away
        mov     }one, >one  ; each copies one cell there
two     spl     @two, 4000  ; and again, somewhere else
        mov     }two, >two
