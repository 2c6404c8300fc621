; After a labelled instruction, a new line starts one step in. Numbered lines start at the margin.
; Helix cannot move a label to the margin, so following a labelled line's opcode would make a staircase.
((instruction . (label)) @indent @extend (#set! "scope" "all"))
