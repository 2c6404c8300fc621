; Puts both labels on one cell.
        jmp     copy
copy    mov     gem, box
done    jmp     0
gem box dat     7,   7
