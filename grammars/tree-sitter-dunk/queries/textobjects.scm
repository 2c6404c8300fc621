(instruction) @entry.around
(task) @test.around

([(operand) (placement)] @parameter.inside @parameter.around . ","? @parameter.around)

(comment) @comment.inside
(comment)+ @comment.around
