; A stone that throws two bombs in four cycles. The first points to where the second goes.
lobber_step equ ?step
lobber_aim equ  ?far
lobber_trail equ ?far
lobber  spl     #0, <3*lobber_step
lobber2 mov.i   lobber_bomb, @lobber3
lobber3 mov.i   lobber_bomb, *lobber_aim
        add.b   lobber, lobber3
        djn.f   lobber2, [<|{]lobber_trail
lobber_bomb dat >lobber_step, >1
