; Deletes the DATs, so that there is nothing to jump over.
        jmp     2
        jmp     -1
        jmp     -1
