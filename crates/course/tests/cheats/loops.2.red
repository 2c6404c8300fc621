; Makes mark look like empty core, so that the cells seem filled.
loop    jmp     done
done    jmp     done
mark    dat     0, 0
count   dat     0, 8
