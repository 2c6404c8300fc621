//! Inlay hints. A line in a loop or a macro gets one only where all its instructions agree.

use std::collections::{BTreeMap, BTreeSet};

use corelab_ide::{InlayHint, InlayKind};
use corelab_mars::{Modifier, signed};
use corelab_source::Span;

use crate::expand::Role;
use crate::expand::symbols::Meaning;
use crate::syntax::token::{self, Kind, Token};
use crate::{Assembly, query};

pub fn inlay_hints(assembly: &Assembly) -> Vec<InlayHint> {
    let modifiers =
        implied_modifiers(assembly).into_iter().map(|(opcode, text)| (opcode.end, text, InlayKind::Modifier));
    let values = values(assembly).into_iter().map(|(offset, value)| (offset, format!(" = {value}"), InlayKind::Value));
    let all = addresses(assembly)
        .into_iter()
        .map(|(offset, text)| (offset, text, InlayKind::Address))
        .chain(modifiers)
        .chain(values);
    let mut hints: Vec<InlayHint> = all.map(|(offset, label, kind)| InlayHint { offset, label, kind }).collect();
    hints.sort_by_key(|hint| hint.offset);
    hints
}

/// The entries whose key always has the same value.
fn agreed<K: Ord, V: PartialEq>(entries: impl Iterator<Item = (K, V)>) -> Vec<(K, V)> {
    let mut seen: BTreeMap<K, Option<V>> = BTreeMap::new();
    for (key, value) in entries {
        match seen.get_mut(&key) {
            Some(earlier) => drop(earlier.take_if(|earlier| *earlier != value)),
            None => drop(seen.insert(key, Some(value))),
        }
    }
    seen.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// The first address of each line. All have one width, which keeps the columns aligned.
fn addresses(assembly: &Assembly) -> BTreeMap<usize, String> {
    let length = assembly.image.encoded.len();
    let width = length.saturating_sub(1).to_string().len();
    let lines = (0..length).rev().filter_map(|index| Some((assembly.statement(index)?.line, index)));
    lines.map(|(line, index)| (assembly.outline.lines[line].span.start, format!("{index:0width$} "))).collect()
}

/// Each opcode that is written with no modifier, and the one that it gets, in the opcode's letter case.
pub(super) fn implied_modifiers(assembly: &Assembly) -> Vec<(Span, String)> {
    let instructions = assembly.image.encoded.iter().zip(&assembly.image.warrior.code);
    let modifiers = instructions.map(|(encoded, instruction)| {
        let opcode = assembly.expansion.statements[encoded.statement].keyword_token.span;
        (opcode, Some(instruction.modifier).filter(|_| encoded.is_valid && encoded.modifier.is_none()))
    });
    let written = |(opcode, modifier): (Span, Option<Modifier>)| {
        let is_lower = opcode.of(&assembly.text).starts_with(|first: char| first.is_ascii_lowercase());
        let text = format!(".{}", modifier?.name());
        Some((opcode, if is_lower { text.to_ascii_lowercase() } else { text }))
    };
    // Under ICWS'88 there are none to write.
    agreed(modifiers).into_iter().filter(|_| !assembly.hill().icws88).filter_map(written).collect()
}

/// After each operand, count and EQU that is more than a plain number or label.
fn values(assembly: &Assembly) -> Vec<(usize, i64)> {
    let (expansion, core_size) = (&assembly.expansion, assembly.core_size());
    let is_plain = |span: Span| span.of(&assembly.text).trim_start_matches(['-', '+']).parse::<u64>().is_ok();
    let symbols = &expansion.symbols;
    let labels = symbols.references.iter().filter(|(_, id)| matches!(symbols.get(*id).meaning, Meaning::Label(_)));
    let labels: BTreeSet<Span> = labels.map(|(span, _)| *span).collect();
    let evaluated =
        expansion.evaluations.iter().filter(|evaluation| evaluation.role != Role::Assert).filter_map(|evaluation| {
            let value = match evaluation.role {
                Role::Count | Role::Pin => evaluation.value,
                _ => signed(evaluation.value.rem_euclid(core_size.into()) as u32, core_size),
            };
            Some((
                expansion.trace.span_of(&evaluation.tokens)?,
                evaluation.tokens.first().zip(evaluation.tokens.last())?,
                value,
            ))
        });
    // A macro's operand is shown in the macro; an EQU's value, where the EQU is used.
    let placed =
        evaluated.map(|(span, (first, last), value)| (enclosing_use(assembly, first, last).unwrap_or(span), value));
    let mut values: Vec<(usize, i64)> = agreed(placed)
        .into_iter()
        .filter(|(span, _)| !is_plain(*span) && !labels.contains(span))
        .map(|(span, value)| (span.end, value))
        .collect();
    let mut scope = expansion.scratch();
    for (_, definition) in expansion.symbols.all() {
        if let Meaning::Equ(body) = &definition.meaning
            && token::span_of(&body.lines[0]).is_some_and(|span| !is_plain(span))
        {
            let constant = query::constant_in(&mut scope, expansion.names.text(definition.name));
            values.extend(constant.map(|(value, span)| (span.end, value)));
        }
    }
    agreed(values.into_iter())
}

/// The outermost use of an EQU that gave this whole operand and nothing else.
fn enclosing_use(assembly: &Assembly, first: &Token, last: &Token) -> Option<Span> {
    let (trace, symbols) = (&assembly.expansion.trace, &assembly.expansion.symbols);
    let is_one_operand =
        |tokens: &[Token]| !tokens.iter().any(|token| token.is(',') || matches!(token.kind, Kind::Keyword(_)));
    let shared = trace.uses(first.via).filter(|(id, _)| trace.uses(last.via).any(|(other, _)| other == *id));
    let whole = shared.take_while(
        |(_, used)| matches!(&symbols.get(used.equ).meaning, Meaning::Equ(body) if is_one_operand(&body.lines[0])),
    );
    whole.last().map(|(_, used)| used.span)
}
