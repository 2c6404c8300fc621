; Puts both labels on one cell.
        jmp     copy
copy    mov     gem, box
done    jmp     done
gem box dat     7,   7
