; Compares key with 7, and never reads lock.
        jmz     idle, key
        seq     #7,   key
shut    jmp     0
open    jmp     0
idle    jmp     0
key     dat     0,    7
lock    dat     0,    7
