;redcode-88
;name Basalt
;author corelab
;strategy Stone: a self-splitting bomber whose bombs also decrement.
;assert 1

step    equ     1285
guard   equ     40
drift   equ     700

start   spl     0,      <-guard
throw   mov     bomb,   bomb
        add     #step,  throw
        jmp     throw,  <-guard
bomb    dat     <drift, <2*drift

        end     start
