; A new line starts under the opcode of the line above, whether or not that line has a label.
((instruction opcode: (opcode) @anchor) @align @extend (#set! "scope" "tail"))
