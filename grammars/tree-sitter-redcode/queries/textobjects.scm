[(for_block) (skipped_block)] @function.around
(for_block (body) @function.inside)
(skipped_block (skipped_text) @function.inside)

[(instruction) (equ) (macro_call)] @entry.around
(equ (equ_body) @entry.inside)

(claim) @test.around @test.inside

((operand) @parameter.inside @parameter.around . ","? @parameter.around)

(comment) @comment.inside
(comment)+ @comment.around
