; Compares key with 7, and never reads lock.
        jmz     idle, key
        seq     #7,   key
shut    jmp     shut
open    jmp     open
idle    jmp     idle
key     dat     0,    7
lock    dat     0,    7
