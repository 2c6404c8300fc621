//! Inlay hints. A line in a loop or a macro gets one only where all its instructions agree.
//!
//! A hint pushes aside whatever follows it. So that columns stay straight, every line of the code gets one of the
//! same width at its start, and all others stand at the ends of lines.

use std::collections::{BTreeMap, BTreeSet};

use corelab_base::{Order, Span, wording};
use corelab_ide::{InlayHint, InlayKind};
use corelab_mars::{Modifier, Opcode, signed};
use corelab_redcode::Assembly;
use corelab_redcode::constants::constant_in;
use corelab_redcode::expand::Role;
use corelab_redcode::expand::symbols::Meaning;
use corelab_redcode::operands::ignores_modifier;
use corelab_redcode::syntax::token::{self, Kind, Token};

/// Stands for each digit on a line that has no address. Clients drop a hint that is all blanks.
const NO_ADDRESS: &str = "·";
/// VS Code cuts a line's hints off at 43 characters.
const LONGEST_QUOTE: usize = 10;

pub fn inlay_hints(assembly: &Assembly) -> Vec<InlayHint> {
    let mut hints = [address_hints(assembly), value_hints(assembly), modifier_hints(assembly)].concat();
    hints.order_by_key(|hint| hint.offset);
    hints
}

/// The first address of each line, from the first line of code to END.
fn address_hints(assembly: &Assembly) -> Vec<InlayHint> {
    let (outline, length) = (&assembly.outline, assembly.image.encoded.len());
    let width = length.saturating_sub(1).to_string().len();
    let addresses: BTreeMap<usize, usize> =
        (0..length).rev().filter_map(|index| Some((assembly.statement(index)?.line, index))).collect();
    let code = outline.code.clone().take_while(|line| length > 0 && *line <= assembly.expansion.facts.last_line);
    let below_header = code.skip_while(|line| outline.tokens(*line).is_empty());
    let hint = |line: usize| InlayHint {
        offset: outline.lines[line].span.start,
        label: addresses.get(&line).map_or(NO_ADDRESS.repeat(width), |address| format!("{address:0width$}")) + " ",
        kind: InlayKind::Address,
    };
    below_header.filter(|line| !outline.lines[*line].span.is_empty()).map(hint).collect()
}

/// One for each line, in brackets so that it is not read as more of the operand. It quotes the expressions, unless there is one and it ends the line.
fn value_hints(assembly: &Assembly) -> Vec<InlayHint> {
    let text = &assembly.text;
    let of_line = |values: &[(Span, i64)]| {
        let offset = line_end(assembly, values[0].0);
        let quoted = |(span, value): &(Span, i64)| {
            format!("{} = {value}", wording::printable(&wording::clipped(span.of(text), LONGEST_QUOTE)))
        };
        let label = match values {
            [(span, value)] if text[span.end..offset].trim().is_empty() => format!(" [= {value}]"),
            _ => format!(" [{}]", values.iter().map(quoted).collect::<Vec<_>>().join(", ")),
        };
        InlayHint { offset, label, kind: InlayKind::Value }
    };
    let share_line = |a: &(Span, i64), b: &(Span, i64)| line_end(assembly, a.0) == line_end(assembly, b.0);
    values(assembly).chunk_by(share_line).map(of_line).collect()
}

/// Only where the modifier matters. In brackets, since Helix puts nothing between two hints at one place.
fn modifier_hints(assembly: &Assembly) -> Vec<InlayHint> {
    let hint = |(opcode, modifier): (Span, String)| InlayHint {
        offset: line_end(assembly, opcode),
        label: format!(" [{}{modifier}]", opcode.of(&assembly.text)),
        kind: InlayKind::Modifier,
    };
    let matters = |opcode: Span| !Opcode::from_name(opcode.of(&assembly.text)).is_some_and(ignores_modifier);
    implied_modifiers(assembly).into_iter().filter(|(opcode, _)| matters(*opcode)).map(hint).collect()
}

fn line_end(assembly: &Assembly, span: Span) -> usize {
    assembly.outline.lines[assembly.outline.line_at(span.end)].span.end.max(span.end)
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

/// Each opcode that is written with no modifier, and the one that it gets, in the opcode's letter case.
pub(super) fn implied_modifiers(assembly: &Assembly) -> Vec<(Span, String)> {
    let instructions = assembly.image.encoded.iter().zip(&assembly.image.warrior.code);
    let modifiers = instructions.map(|(encoded, instruction)| {
        let statement = &assembly.expansion.statements[encoded.statement];
        (
            statement.keyword_token.span,
            Some(instruction.modifier)
                .filter(|_| encoded.is_valid && !statement.is_guess && encoded.modifier.is_none()),
        )
    });
    let written = |(opcode, modifier): (Span, Option<Modifier>)| {
        let is_lower = opcode.of(&assembly.text).starts_with(|first: char| first.is_ascii_lowercase());
        let text = format!(".{}", modifier?.name());
        Some((opcode, if is_lower { text.to_ascii_lowercase() } else { text }))
    };
    // Under ICWS'88 there are none to write.
    agreed(modifiers).into_iter().filter(|_| !assembly.hill().icws88).filter_map(written).collect()
}

/// Each operand, count and EQU that is more than a plain number or label.
fn values(assembly: &Assembly) -> Vec<(Span, i64)> {
    let (expansion, core_size) = (&assembly.expansion, assembly.core_size());
    let is_plain =
        |span: Span| span.of(&assembly.text).trim_matches(['(', ')', '-', '+', ' ', '\t']).parse::<u64>().is_ok();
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
    let mut values = agreed(placed);
    values.retain(|(span, _)| !is_plain(*span) && !labels.contains(span));
    let mut scope = expansion.scratch();
    for (_, definition) in expansion.symbols.all() {
        if let Meaning::Equ(body) = &definition.meaning
            && token::span_of(&body.lines[0]).is_some_and(|span| !is_plain(span))
        {
            let constant = constant_in(&mut scope, expansion.names.text(definition.name));
            values.extend(constant.map(|(value, span)| (span, value)));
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
