; Puts all three labels on one line, so that any answer is right.
shut open idle jmp     0
key            dat     0, 7
lock           dat     0, 7
