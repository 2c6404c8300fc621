;name Leaf
;author corelab
;strategy Paper: keeps copying itself, and runs every copy.

size    equ     6
first   equ     27
step    equ     17

top     mov     #size, top    ; the B-field counts the cells left to copy
copy    mov     <top,  <to    ; copy one, from the last to the first
        jmn     copy,  top
to      spl     @to,   first  ; start the copy
        add     #step, to     ; choose a place for the next
        jmz     top,   top    ; go again, unless the count is damaged
