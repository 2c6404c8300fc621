; A stone whose trail of decrements follows its bombs.
tosser_step equ ?step
tosser  spl     #0, 0
tosser2 mov.i   tosser_bomb, @tosser3
        add.ab  #tosser_step, tosser3
tosser3 djn.f   tosser2, [<|{]tosser_bomb
tosser_bomb dat >-1, >1
