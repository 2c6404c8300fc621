;redcode-94
;assert 1

start   mov     0, 1
        mvo     0, 1
