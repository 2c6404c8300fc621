//! The words for an expression that does not parse.

use std::collections::BTreeMap;

use corelab_base::Diagnostic;

use super::Expansion;
use crate::limits::MAX_NESTING;
use crate::syntax::parser::SyntaxError;
use crate::syntax::token::{Kind, Token};

impl Expansion {
    pub fn syntax_error(&self, tokens: &[Token], before: &Token, error: SyntaxError) -> Diagnostic {
        let index = match error {
            SyntaxError::Unexpected(index) => index.min(tokens.len()),
            SyntaxError::TooDeep(index) => {
                let message = format!("parentheses are nested more than {MAX_NESTING} deep here");
                return Diagnostic::error("limit", tokens[index].span, message);
            }
        };
        let previous = index.checked_sub(1).map_or(before, |index| &tokens[index]);
        let after_value = index > 0 && (previous.kind.ends_value() || previous.is(']'));
        let error = |token: &Token, message: String| {
            self.trace.with_use(Diagnostic::error("syntax-error", token.span, message), token)
        };
        let is_about_brackets = after_value && tokens.get(index).is_none_or(|found| found.is(')'));
        if let Some(bracket) = unmatched(tokens).filter(|_| is_about_brackets) {
            let problem = if bracket.is(')') || bracket.is(']') { "has no opening bracket" } else { "is never closed" };
            return error(bracket, format!("this {} {problem}", self.quoted(bracket)));
        }
        let Some(found) = tokens.get(index) else {
            return error(previous, format!("expected a value after {}", self.quoted(previous)));
        };
        let (message, help) = self.why_unexpected(found, previous, after_value);
        // An EQU whose first token does not fit is sound in itself, and used in the wrong place.
        let (_, span) = self.trace.side_by_side(previous, found);
        let mut error = self.trace.with_use(Diagnostic::error("syntax-error", span, message), found);
        if span != found.span {
            error = error.with_related(found.span, "that comes from here");
        }
        error.help = help.map(str::to_owned);
        error
    }

    fn why_unexpected(&self, found: &Token, previous: &Token, after_value: bool) -> (String, Option<&'static str>) {
        let shown = match found.kind {
            Kind::Distance(_) => "this label".to_owned(),
            _ => self.quoted(found),
        };
        let is_hexadecimal = matches!(previous.kind, Kind::Number { value: 0, .. })
            && !found.follows_blank
            && self.name_of(found).starts_with(['x', 'X']);
        match found.kind {
            Kind::Keyword(_) => (format!("{shown} is a reserved word, not a value"), None),
            Kind::Symbol('&') => (
                "`&` is not an operator".to_owned(),
                Some(
                    "for a logical AND, write `&&`; to append a loop's counter, write `name&i` with no spaces, and define any EQU that does so above its use",
                ),
            ),
            Kind::Symbol('|') => ("`|` is not an operator".to_owned(), Some("for a logical OR, write `||`")),
            Kind::Symbol('^' | '~') => {
                (format!("{shown} is not an operator"), Some("Redcode has no powers and no bit operators"))
            }
            Kind::Symbol('.') if matches!(previous.kind, Kind::Number { .. }) => {
                ("Redcode has only whole numbers".to_owned(), None)
            }
            Kind::Symbol('\\') => {
                ("unexpected `\\`".to_owned(), Some("to continue a line, the `\\` must be its very last character"))
            }
            Kind::Symbol('#' | '$' | '@' | '{' | '}') => {
                (format!("the mode {shown} must come first in an operand"), None)
            }
            Kind::Symbol(symbol) if !symbol.is_ascii_graphic() => {
                (format!("the character U+{:04X} is only allowed in a comment", u32::from(symbol)), None)
            }
            _ if is_hexadecimal => ("Redcode has no hexadecimal numbers".to_owned(), None),
            _ if after_value => {
                (format!("expected an operator before {shown}"), Some("if this is a comment, start it with `;`"))
            }
            Kind::Symbol('/') => {
                (format!("expected a value, found {shown}"), Some("if this is a comment, start it with `;`"))
            }
            _ => (format!("expected a value, found {shown}"), None),
        }
    }
}

/// A bracket with no partner in the text where it was written, and that of an EQU before its user's.
fn unmatched(tokens: &[Token]) -> Option<&Token> {
    let mut by_text: BTreeMap<_, Vec<&Token>> = BTreeMap::new();
    for token in tokens.iter().filter(|token| matches!(token.kind, Kind::Symbol('(' | '[' | ')' | ']'))) {
        let brackets = by_text.entry(token.via).or_default();
        if brackets.pop_if(|open| (open.is('(') && token.is(')')) || (open.is('[') && token.is(']'))).is_none() {
            brackets.push(token);
        }
    }
    by_text.into_values().rev().find_map(|mut brackets| brackets.pop())
}
