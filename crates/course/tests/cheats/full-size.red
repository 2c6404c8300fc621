; An imp, which goes for ties and bombs nothing.
        mov     0, 1
