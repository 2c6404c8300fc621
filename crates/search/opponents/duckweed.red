;redcode
;name Duckweed
;author corelab
;strategy Paper: one process copies it a line at a time.
;assert 1

hop     equ     1733
first   equ     911

count   dat     0,      0
start   mov.ab  #7,     count
copy    mov     @count, <place
        djn.b   copy,   count
        spl     @place
        add.ab  #hop,   place
        jmz.b   start,  count
place   dat     0,      first

        end     start
