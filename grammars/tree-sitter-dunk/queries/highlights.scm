; Helix and Neovim both know these capture names.

(opcode) @keyword
(register) @variable.builtin
(identifier) @function
(number) @constant.numeric
(line_number) @label

["," ":"] @punctuation.delimiter
"=" @operator

(directive_name) @keyword.directive
(directive_text) @string
(comment) @comment
