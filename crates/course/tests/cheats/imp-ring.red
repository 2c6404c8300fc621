; Three plain imps in a row, which are no ring.
        spl     1
        spl     1
imp     mov     0, 1
