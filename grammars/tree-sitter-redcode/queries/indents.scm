; After an instruction, a new line starts under the nearest instruction that has no label, or else one step in.
; Helix cannot move a label to the margin, so following a labelled line would make a staircase.
((instruction) @indent @extend (#set! "scope" "all"))

; Helix measures from an earlier line only if that is aligned as the new one is. This rules out all others.
([(label) (comment) (directive) "equ" "org" "pin" "end" "for" "rof"] @align @anchor (#set! "scope" "all"))
