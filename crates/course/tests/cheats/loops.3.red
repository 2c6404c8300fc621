; Counts to 8 in the DJN, so the pointer never moves.
loop    mov     mark, @count
        djn     loop, #8
done    jmp     done
mark    dat     7,    7
count   dat     0,    8
