; Writes the eight cells one by one, whatever count says.
loop    mov     mark, count+1
        mov     mark, count+2
        mov     mark, count+3
        mov     mark, count+4
        mov     mark, count+5
        mov     mark, count+6
        mov     mark, count+7
        mov     mark, count+8
done    jmp     done
mark    dat     7,    7
count   dat     0,    8
