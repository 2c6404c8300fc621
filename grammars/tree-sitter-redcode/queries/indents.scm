; After code, a new line starts under the nearest instruction that has no label, or else one step in.
; Helix cannot move a label to the margin, so following a labelled line would make a staircase.
([(instruction) (macro_call) ":" "rof"] @indent @extend (#set! "scope" "all"))
(for_block count: (_) @indent @extend)
((instruction) @code . (comment) @indent @extend (#same-line? @code @indent))

; Helix measures from an earlier line only if that is aligned as the new one is. This rules out all others.
([(label) (directive) (claim) "equ" "org" "pin" "end" "for"] @align @anchor (#set! "scope" "all"))
((_) @above . (comment) @align @anchor (#not-same-line? @above @align) (#set! "scope" "all"))
(_ . (comment) @align @anchor (#set! "scope" "all"))
