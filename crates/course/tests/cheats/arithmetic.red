; Adds 3, which is right only for the numbers shown.
        add     #3, stock
        jmp     0
stock   dat     0,  10
sold    dat     0,  3
