; Helix and Neovim both know these capture names. Where two patterns match, the later one wins.

(identifier) @variable
(label (identifier) @function)
(label (concatenation (identifier) @function))
(equ (label (identifier) @constant))
(predefined) @constant.builtin
(number) @constant.numeric

(opcode) @keyword
(modifier) @type
["equ" "org" "end" "pin" "for" "rof"] @keyword.directive

["+" "-" "*" "/" "%" "!" "=" "==" "!=" "<" "<=" ">" ">=" "&&" "||" "&" ".."] @operator
(mode _ @type)
(equ_body (mode "*" @operator))
["," ":"] @punctuation.delimiter
["(" ")" "[" "]"] @punctuation.bracket

[(directive_name) (claim_word)] @keyword.directive
[(directive_text) (path)] @string
[(comment) (preamble) (skipped_text) (trailer)] @comment
