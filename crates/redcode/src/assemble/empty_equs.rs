//! EQUs with no text, where a number is wanted. As an optional mode, sign or line, such an EQU is no mistake.

use std::collections::HashMap;

use corelab_base::{Diagnostic, Span, wording};

use super::Assembly;
use crate::expand::symbols::{DefinitionId, Meaning, Symbols};
use crate::limits::MAX_NESTING;
use crate::syntax::expression::Operator;
use crate::syntax::parts::Part;
use crate::syntax::token::{Keyword, Kind, Token};

/// A name that stands for nothing, in the place of a number.
#[derive(Clone, Copy)]
pub struct EmptyUse {
    pub span: Span,
    /// In the outline.
    pub line: usize,
    /// The name of the EQU that has no text, which this name may only be an alias of.
    definition: Span,
}

impl EmptyUse {
    pub fn explain(&self, diagnostic: Diagnostic, text: &str) -> Diagnostic {
        let name = wording::quoted(self.definition.of(text));
        diagnostic
            .with_related(self.definition, "this EQU has no text")
            .with_help(format!("{name} is empty; write its value after EQU"))
    }
}

/// In the order of the text.
pub fn uses_as_numbers(assembly: &Assembly) -> Vec<EmptyUse> {
    let (symbols, outline) = (&assembly.expansion.symbols, &assembly.outline);
    let uses = symbols.references.iter().filter_map(|(span, id)| {
        Some(EmptyUse { span: *span, definition: empty_definition(symbols, *id)?, line: outline.line_at(span.start) })
    });
    let uses: Vec<_> = uses.collect();
    let on_one_line = |uses: &[EmptyUse]| {
        let line = uses[0].line;
        let tokens = outline.tokens_or_assert(line);
        let parts = match outline.lines[line].directive {
            Some(_) => vec![Part::Expression; tokens.len()],
            None => assembly.parts(line),
        };
        let is_number = |found: &&EmptyUse| {
            let index = tokens.binary_search_by_key(&found.span, |token| token.span);
            index.is_ok_and(|index| wants_number(tokens, &parts, index))
        };
        uses.iter().filter(is_number).copied().collect::<Vec<_>>()
    };
    uses.chunk_by(|one, other| one.line == other.line).flat_map(on_one_line).collect()
}

fn empty_definition(symbols: &Symbols, mut id: DefinitionId) -> Option<Span> {
    for _ in 0..MAX_NESTING {
        let definition = symbols.get(id);
        let Meaning::Equ(body) = &definition.meaning else { return None };
        let [line] = &body.lines[..] else { return None };
        match &line[..] {
            [] => return Some(definition.span),
            [alias] => id = symbols.lookup(alias.name()?)?,
            _ => return None,
        }
    }
    None
}

/// Whether `tokens[index]` has no other value directly before or after it.
fn wants_number(tokens: &[Token], parts: &[Part], index: usize) -> bool {
    let previous = index.checked_sub(1).map(|index| (tokens[index], parts[index]));
    let follows_value = previous.is_some_and(|(token, part)| part == Part::Expression && token.kind.ends_value());
    let ends_value = match &tokens[index + 1..] {
        // An alias is judged where it is used.
        [] => previous.is_none_or(|(token, _)| token.keyword() != Some(Keyword::Equ)),
        // In `mode -1` the sign belongs to the number after it.
        [sign, value, ..] if sign.follows_blank && !value.follows_blank && "+-*<>".chars().any(|c| sign.is(c)) => {
            value.is('=')
        }
        [next, ..] => {
            Operator::of(next.kind).is_some() || matches!(next.kind, Kind::Symbol(',' | ')' | '=' | '&' | '|'))
        }
    };
    parts[index] == Part::Expression && !follows_value && ends_value
}

/// The error that such a use causes says only that something is missing, so this names the EQU.
pub(super) fn explain(assembly: &mut Assembly) {
    if assembly.errors.is_empty() || assembly.expansion.gave_up() {
        return;
    }
    let by_line: HashMap<_, _> = uses_as_numbers(assembly).into_iter().map(|found| (found.line, found)).collect();
    for error in assembly.errors.iter_mut().filter(|error| matches!(error.code, "syntax-error" | "missing-operand")) {
        if let Some(found) = by_line.get(&assembly.outline.line_at(error.span.start)) {
            error.fixes.clear();
            *error = found.explain(error.clone(), &assembly.text);
        }
    }
}
