;redcode-94
;name     Ripple
;author   corelab
;strategy A paper: copies itself faster than a stone can bomb the copies.
;assert   CORESIZE == 8000

near    equ     1871
far     equ     3187

; Each SPL doubles the processes. Four run in step, one for each line to copy.
        for     2
        spl.b   1
        rof

wave    spl.b   @wave, near   ; start four processes where the copy will be
        mov.i   }wave, >wave  ; each copies one line there before they run
        mov.i   {wave, <leap  ; copy the lines again, backwards, further off
leap    jmp.b   @leap, far    ; and move on to that copy

;expect at 3: processes == 4
;expect writes core[wave+near] by 12

        end
