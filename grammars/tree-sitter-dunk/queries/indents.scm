; A new line starts under the opcode that follows a label. Numbered lines start at the margin.
((instruction . (label) opcode: (opcode) @anchor) @align @extend (#set! "scope" "tail"))
