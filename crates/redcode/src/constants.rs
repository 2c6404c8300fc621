//! Expressions that are worked out apart from any instruction.

use corelab_base::Span;

use crate::Assembly;
use crate::expand::symbols::Meaning;
use crate::expand::{Expansion, Phase};
use crate::syntax::{lex_fragment, parser, token};

/// The value of an EQU that holds no label, and the place of its text.
pub fn constant(assembly: &Assembly, name: &str) -> Option<(i64, Span)> {
    constant_in(&mut assembly.expansion.scratch(), name)
}

pub fn constant_in(scope: &mut Expansion, name: &str) -> Option<(i64, Span)> {
    let Meaning::Equ(body) = scope.symbols.meaning(scope.names.find(name)?)?.clone() else { return None };
    let [line] = &body.lines[..] else { return None };
    let expression = parser::parse(&parser::fuse(&scope.substitute(line, Phase::Running))).ok()?;
    Some((expression.evaluate(&mut [0; 26]).ok()?, token::span_of(line)?))
}

/// The value of a formula over one-letter names, such as pMARS's score formula `(W*W-1)/S`.
pub fn evaluate_formula(formula: &str, values: &[(char, i64)]) -> Result<i64, String> {
    let mut scope = crate::assemble("", &crate::Options::default()).expansion.scratch();
    let written = lex_fragment(formula, Span::new(0, formula.len()), &mut scope.names);
    let tokens = parser::fuse(&scope.substitute(&written, Phase::Late { base: 0 }));
    let first = tokens.first().ok_or("it is empty")?;
    let expression = parser::parse(&tokens).map_err(|error| scope.syntax_error(&tokens, first, error).message)?;
    if let Some(word) = tokens.iter().find(|token| token.name().is_some() || token.is('=')) {
        return Err(format!("{} has no meaning in it", scope.quoted(word)));
    }
    let mut registers = [0; 26];
    for (letter, value) in values.iter().filter(|(letter, _)| letter.is_ascii_alphabetic()) {
        registers[letter.to_ascii_lowercase() as usize - usize::from(b'a')] = *value;
    }
    expression.evaluate(&mut registers).map_err(|(fault, _)| fault.to_string())
}
