;redcode-94nop
;name Slow Paper
;author corelab
;strategy Copies itself a line at a time, and starts the copy.
;assert 1

count   dat     0,      0
start   mov     #7,     count
copy    mov     @count, <place
        djn     copy,   count
        spl     @place
        add     #500,   place
        jmp     start
place   dat     0,      1000

        end     start
