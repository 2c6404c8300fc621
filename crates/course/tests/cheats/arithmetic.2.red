; Writes the answer into the DAT.
        jmp     0
stock   dat     0, 13
sold    dat     0, 3
