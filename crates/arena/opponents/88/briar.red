;redcode-88
;name Briar
;author corelab
;strategy Stone and imps: a stone that moves and decrements cells, and a seven-point spiral.
;assert CORESIZE == 8000 || CORESIZE == 8192

step    equ     1995
first   equ     6945
second  equ     3750
trail   equ     4407
away    equ     4892
turn    equ     1143  ; seven turns end one cell further on

start   mov     imp,    point+away
        spl     stone
        spl     1
        spl     1
        spl     1
        spl     1
        spl     bump
        jmp     @point
bump    add     #turn,  point  ; each process starts one point further on
point   dat     #0,     #away
imp     mov     0,      turn
stone   spl     0,      <-trail
throw   mov     <first, second
        add     stride, throw
        djn     throw,  <-trail
stride  dat     <-step, <step

        end     start
