;redcode-88
;name Bramble
;author corelab
;strategy Stone and imps: a three-point imp spiral, and a stone.
;assert CORESIZE % 3 == 2

step    equ     1285
away    equ     2000
guard   equ     40
turn    equ     (CORESIZE+1)/3

start   mov     imp,   point+away
        spl     stone
        spl     1
        spl     1
        spl     1
        spl     bump
        jmp     @point
bump    add     #turn, point  ; each process starts one point further on
point   dat     #0,    #away
imp     mov     0,     turn
stone   spl     0,     <-guard
throw   mov     bomb,  bomb
        add     #step, throw
        jmp     throw, <-guard
bomb    dat     <1,    <2

        end     start
