//! Finding where a comma between two operands was left out.

use corelab_base::{Diagnostic, Edit, Fix};
use corelab_mars::Opcode;

use super::encode::takes_one_operand;
use crate::expand::Expansion;
use crate::syntax::parser;
use crate::syntax::token::{Kind, Token};

/// Each gap is tried with two parses, and no real line has more.
const MAX_GAPS: usize = 4;

/// Whether the tokens are one operand, with or without a mode.
pub(super) fn parses(tokens: &[Token]) -> bool {
    let mode = tokens.first().and_then(Token::mode).is_some();
    parser::parse(&parser::fuse(&tokens[usize::from(mode)..])).is_ok()
}

/// The indices of the tokens outside parentheses that look like the start of a second operand.
pub fn gaps(tokens: &[Token]) -> Vec<usize> {
    let mut depth = 0_isize;
    let mut gaps = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let starts_operand = match token.kind {
            Kind::Symbol('#' | '$' | '@' | '{' | '}') => true,
            Kind::Symbol('+' | '-' | '*' | '<' | '>') => {
                token.follows_blank && tokens.get(index + 1).is_some_and(|next| !next.follows_blank && !next.is('='))
            }
            kind => token.follows_blank && (kind.is_atom() || token.is('(')),
        };
        if depth == 0 && starts_operand && index > 0 && tokens[index - 1].kind.ends_value() {
            gaps.push(index);
        }
        depth += isize::from(token.is('(')) - isize::from(token.is(')'));
    }
    gaps
}

/// For operands with no comma that cannot stand as one: where the second starts, and the error.
pub(super) fn missing(expansion: &Expansion, opcode: Opcode, tokens: &[Token]) -> Option<(usize, Diagnostic)> {
    let mut gaps = gaps(tokens);
    let has_unknown_name = tokens.iter().any(|token| token.name().is_some());
    // After a whole instruction, an unknown word is more likely a comment with no semicolon.
    if gaps.is_empty() || (takes_one_operand(opcode) && (has_unknown_name || parses(tokens))) {
        return None;
    }
    let is_only_gap = gaps.len() == 1;
    gaps.truncate(MAX_GAPS);
    let gap = gaps.into_iter().find(|gap| parses(&tokens[..*gap]) && parses(&tokens[*gap..]))?;
    let (before, after) = expansion.trace.side_by_side(&tokens[gap - 1], &tokens[gap]);
    let edits = vec![Edit::insert(before.end, ",")];
    // The text of an EQU may serve other lines too.
    let is_certain = is_only_gap && !has_unknown_name && expansion.trace.site(&tokens[gap]) == after;
    let fix = if is_certain { Fix::safe("Insert a comma", edits) } else { Fix::suggestion("Insert a comma", edits) };
    Some((gap, Diagnostic::error("missing-comma", after, "expected a comma before the second operand").with_fix(fix)))
}
