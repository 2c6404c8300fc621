//! `.red` is also the Red language, and `.rc` a resource or shell script.

use corelab_redcode::Assembly;
use corelab_redcode::syntax::outline::DirectiveKind;
use corelab_redcode::syntax::token::{Keyword, Token};

/// It says so, or assembles to something but for a fence round it, or most of its lines hold one of Redcode's keywords.
pub fn is_redcode(assembly: &Assembly) -> bool {
    let outline = &assembly.outline;
    let mut directives = outline.lines.iter().filter_map(|line| line.directive.as_ref());
    let lines: Vec<_> =
        outline.code.clone().map(|line| outline.tokens(line)).filter(|tokens| !tokens.is_empty()).collect();
    let keywords: Vec<_> = lines.iter().filter_map(|tokens| tokens.iter().find_map(Token::keyword)).collect();
    let has_opcode = keywords.iter().any(|keyword| matches!(keyword, Keyword::Opcode(_)));
    let assembles = assembly.errors().iter().all(|error| error.code == "markdown-fence");
    directives.any(|directive| directive.kind == DirectiveKind::Redcode)
        || outline.program_line.is_some()
        || lines.is_empty()
        || (has_opcode && (assembles || 2 * keywords.len() > lines.len()))
}
