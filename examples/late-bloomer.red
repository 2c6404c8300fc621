;redcode-94
;name     Late Bloomer
;author   corelab
;strategy Copies itself away, bombs for a while, then clears the core.
;strategy It has a bug on purpose, which docs/guide/debugging.md tracks down.
;assert   CORESIZE == 8000

step    equ     3044
away    equ     2000

boot    mov.i   }copy, >copy
        djn.b   boot,  #wipe-bomb+1
        jmp.b   throw+away
copy    dat.f   bomb,  bomb+away

bomb    dat.f   #0,    #0
throw   add.ab  #step, bomb
        mov.i   bomb,  @bomb
        djn.b   throw, #2800
clear   mov.i   wipe,  >bomb
        jmp.b   clear
wipe    dat.f   #0,    #8

;expect reaches throw by 20
;expect at throw: here(throw) == throw+away

        end     boot
