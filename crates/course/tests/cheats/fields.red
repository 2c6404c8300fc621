; Writes the answers into the DATs.
        jmp     0
left    dat     1, 5
right   dat     2, 12
