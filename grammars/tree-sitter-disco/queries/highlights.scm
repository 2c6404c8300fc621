(keyword) @keyword
(floor) @comment
(dancer) @string
(target) @constant.numeric
(warp) @type
(move) @function
(comment) @comment
