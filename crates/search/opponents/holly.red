;redcode
;name Holly
;author corelab
;strategy Stone: two bombs in every four cycles, run by ever more processes.
;assert 1

step    equ     2936
gap     equ     3992
trail   equ     4100

start   spl     #step, #step
throw   mov     bomb,  *pair
        mov     bomb,  @pair
        add.f   start, pair
        djn.f   throw, <trail
bomb    dat     >-1,   >1
pair    dat     bomb-pair+1, bomb-pair+1+gap

        end     start
