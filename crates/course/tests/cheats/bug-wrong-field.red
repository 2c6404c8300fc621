; Deletes the loop, so that no mark comes back to hit it.
loop    mov     mark, @ptr
done    jmp     done
mark    dat     7,    7
count   dat     6,    0
ptr     dat     0,    3
