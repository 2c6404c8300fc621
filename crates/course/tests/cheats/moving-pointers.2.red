; Deletes the block, so that there is only empty core to copy.
loop    jmp     done
done    jmp     done
ptr     dat     block, 15
block   dat     0,     0
