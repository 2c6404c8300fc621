; Makes the mark harmless, and leaves the loop running too long.
loop    mov     mark, @ptr
        add     #3,   ptr
        djn     loop, count
done    jmp     done
mark    jmp     0
count   dat     6,    0
ptr     dat     0,    3
