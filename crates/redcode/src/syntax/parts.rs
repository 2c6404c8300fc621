//! What each token of an unexpanded line is for. It is a guess that works on broken lines too.

use super::names::Name;
use super::outline::leading_length;
use super::token::{Keyword, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// With its colon and any `&counter`.
    Label,
    /// A keyword, or the name of a macro in its place.
    Operation,
    Dot,
    Modifier,
    Mode,
    Comma,
    Expression,
    /// After ROF.
    Ignored,
}

/// One for each token, and then the one that a further word would be.
pub fn parts(tokens: &[Token], is_equ: &dyn Fn(Name) -> bool) -> Vec<Part> {
    let mut parts = Vec::with_capacity(tokens.len() + 1);
    let mut keyword = None;
    // The text of an EQU is read as a line of its own, if it looks like one.
    while keyword.is_none_or(|keyword| keyword == Keyword::Equ) {
        let rest = &tokens[parts.len()..];
        let leading = leading_length(rest);
        let next = rest.get(leading).and_then(Token::keyword);
        if keyword.is_some() && next.is_none() {
            break;
        }
        let call = rest[..leading].iter().position(|word| word.name().is_some_and(is_equ));
        let operation = match next {
            Some(_) => leading,
            None if call.is_none() && leading == rest.len() => return vec![Part::Label; tokens.len() + 1],
            // In `top mvo bomb, 1` the opcode is the second word, and in `mvo bomb, 1` the first.
            None => call.unwrap_or_else(|| leading.saturating_sub(1 + usize::from(rest[leading].is(',')))),
        };
        parts.extend(std::iter::repeat_n(Part::Label, operation).chain([Part::Operation]));
        keyword = next;
        if next.is_none() {
            break;
        }
    }
    let has_operands = matches!(keyword, None | Some(Keyword::Opcode(_) | Keyword::Equ));
    for index in parts.len()..=tokens.len() {
        let (previous, token) = (parts[index - 1], tokens.get(index));
        let starts_operand = has_operands && matches!(previous, Part::Operation | Part::Modifier | Part::Comma);
        parts.push(match token {
            _ if keyword == Some(Keyword::Rof) => Part::Ignored,
            _ if previous == Part::Dot && token.is_none_or(|token| token.name().is_some()) => Part::Modifier,
            Some(token) if token.is('.') && previous == Part::Operation => Part::Dot,
            Some(token) if token.is(',') => Part::Comma,
            Some(token) if token.mode().is_some() && starts_operand => Part::Mode,
            _ => Part::Expression,
        });
    }
    parts
}
