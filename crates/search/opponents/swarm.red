;redcode
;name Swarm
;author corelab
;strategy Clear: streams of bombs run both ways, as evolved warriors do it.
;assert 1

guard   equ     7960
one     equ     1500
two     equ     3700
three   equ     5900
trail   equ     7000

start   spl     #0,    <guard
throw   mov     bomb,  }one
        mov     bomb,  <two
        mov     bomb,  {three
        djn.f   throw, <trail
bomb    dat     <one,  <two

        end     start
