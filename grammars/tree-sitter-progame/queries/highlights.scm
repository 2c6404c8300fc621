(keyword) @keyword
(number) @constant.numeric
"," @punctuation.delimiter
(comment) @comment
