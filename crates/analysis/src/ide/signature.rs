use corelab_base::Span;
use corelab_ide::{Signature, TopicKind};
use corelab_redcode::Assembly;
use corelab_redcode::operands::operand_roles;
use corelab_redcode::syntax::token::Keyword;

use crate::vocabulary;

pub fn signature(assembly: &Assembly, offset: usize) -> Option<Signature> {
    let line = assembly.outline.line_at(offset);
    if !assembly.is_code(line) || assembly.outline.lines[line].comment.is_some_and(|comment| comment.start < offset) {
        return None;
    }
    let before = || assembly.outline.tokens(line).iter().take_while(|token| token.span.end <= offset);
    let Keyword::Opcode(opcode) =
        before().filter(|token| token.span.end < offset).filter_map(|token| token.keyword()).last()?
    else {
        return None;
    };
    let mut label = opcode.name().to_owned();
    let mut parameters = Vec::new();
    for ((name, meaning), (separator, field)) in operand_roles(opcode).into_iter().zip([(" ", "A"), (", ", "B")]) {
        let start = label.len() + separator.len();
        label += &format!("{separator}{field}: {name}");
        parameters.push((Span::new(start, label.len()), meaning.to_owned()));
    }
    let markdown = format!("{} {}.", opcode.name(), vocabulary::topic(TopicKind::Opcode, opcode.name())?.summary);
    Some(Signature { label, markdown, parameters, active: before().any(|token| token.is(',')).into() })
}
