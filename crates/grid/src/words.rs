//! What the two file formats have in common.

use corelab_base::wording::quoted;
use corelab_base::{Diagnostic, Span, is_blank, likely_mishap};

/// More errors than this end the reading, so that a large file of nonsense costs little.
pub const MAX_ERRORS: usize = 1000;

/// The words of a part of a line, which blanks and commas separate.
pub fn words(text: &str, part: Span) -> impl Iterator<Item = Span> {
    let is_separator = |character| is_blank(character) || character == ',';
    let mut rest = part;
    std::iter::from_fn(move || {
        let start = rest.start + rest.of(text).find(|character| !is_separator(character))?;
        rest.start = text[start..rest.end].find(is_separator).map_or(rest.end, |length| start + length);
        Some(Span::new(start, rest.start))
    })
}

pub fn characters(text: &str, part: Span) -> impl Iterator<Item = (char, Span)> {
    let place = move |(at, character): (usize, char)| {
        (character, Span::new(part.start + at, part.start + at + character.len_utf8()))
    };
    part.of(text).char_indices().map(place)
}

/// The error for text that is not `expected`. A known mishap takes the place of `help`.
pub fn unknown(code: &'static str, text: &str, span: Span, expected: &str, help: &str) -> Diagnostic {
    let message = format!("{} is not {expected}", quoted(span.of(text)));
    Diagnostic::error(code, span, message).with_help(likely_mishap(span.of(text)).unwrap_or(help))
}

pub fn too_many_errors(span: Span) -> Diagnostic {
    Diagnostic::error("limit", span, format!("the file is not read past this line, after {MAX_ERRORS} errors"))
}
