;redcode
;name Acorn
;author corelab
;strategy Stone: one process, and a bomb in every three cycles.
;assert 1

step    equ     2364

start   add.ab  #step, bomb
        mov     bomb,  @bomb
        jmp     start
bomb    dat     #0,    #0

        end     start
