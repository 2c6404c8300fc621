; Aims at the one cell that the picture shows.
look    add     #10,   #5     ; the B-field points to the cell to scan
        jmz.f   look,  @look  ; keep looking while that cell is empty
        mov     #35-7, aim
throw   mov     bomb,  >aim   ; bomb the find and the next two cells
        djn     throw, #3
        jmp     0
bomb    dat     0,     0
aim     dat     0,     0
