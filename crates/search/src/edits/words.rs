//! Changes of one word: an opcode, a modifier, a mode, a label, or an operand that is off by one.

use std::collections::{BTreeMap, HashSet};

use corelab_analysis::slips::{Change, Usage, Word, changes, fields, operand};
use corelab_base::{Edit, Span};
use corelab_mars::Opcode;
use corelab_redcode::Assembly;
use corelab_redcode::syntax::token::Kind;

use super::Guess;
use super::usual::likelihood;

/// What a slip's kind adds to its odds. The fewer changes there are of a kind, the likelier is each.
const WRITTEN_OFFSET: f64 = 4.0;
const OTHER_NUMBER: f64 = -2.0;
/// A line that runs once, as those of a quickscan do, seldom decides many rounds.
const SCANS_ONCE: f64 = -2.0;

pub(crate) fn guesses(assembly: &Assembly, usage: &Usage) -> Vec<Guess> {
    let (code, size) = (&assembly.image.warrior.code, assembly.core_size());
    let present = Vec::from_iter(code.iter().enumerate().map(|(index, line)| likelihood(code, index, *line, size)));
    let words = changes(assembly, &usage.used, &[]).into_iter().map(|change| {
        let odds =
            if matches!(change.word, Word::Number | Word::Equ | Word::Label | Word::Sign) { OTHER_NUMBER } else { 0.0 };
        (change, odds)
    });
    let mut seen = HashSet::new();
    let guess = |(Change { word, edit, instructions }, odds): (Change, f64)| {
        let &(index, new) = instructions.first()?;
        let has_no_effect =
            word == Word::Modifier && matches!(new.opcode, Opcode::Jmp | Opcode::Spl | Opcode::Dat | Opcode::Nop);
        let scans_once =
            usage.runs[index] == 1 && matches!(code[index].opcode, Opcode::Seq | Opcode::Sne | Opcode::Cmp);
        let odds =
            odds + likelihood(code, index, new, size) - present[index] + if scans_once { SCANS_ONCE } else { 0.0 };
        let line = assembly.lines.span(assembly.lines.line_of(edit.span.start));
        let key = format!("{} {} {}", line.of(&assembly.text), edit.span.start - line.start, edit.text);
        (!has_no_effect && seen.insert(instructions)).then(|| Guess { edits: vec![edit], odds, key })
    };
    off_by_one(assembly, &usage.used).into_iter().chain(words).filter_map(guess).collect()
}

/// Takes a `+1` or a `-1` off the end of each operand, or puts one there.
fn off_by_one(assembly: &Assembly, used: &[bool]) -> Vec<(Change, f64)> {
    let mut all = BTreeMap::<(Span, &str), (Vec<_>, f64)>::new();
    for index in (0..used.len()).filter(|index| used[*index]) {
        for (field, place) in fields(assembly, index) {
            let evaluation = assembly.image.encoded[index].operands[place].evaluation;
            let tokens = evaluation.map_or(&[][..], |at| &assembly.expansion.evaluations[at].tokens);
            let written = match tokens {
                [.., before, sign, one]
                    if before.kind.ends_value()
                        && sign.via == one.via
                        && matches!(one.kind, Kind::Number { value: 1, .. }) =>
                {
                    [('+', -1), ('-', 1)]
                        .into_iter()
                        .find(|(symbol, _)| sign.is(*symbol))
                        .map(|(_, by)| (sign.span.join(one.span), "", by, WRITTEN_OFFSET))
                }
                _ => None,
            };
            // `words` has those of a number and of a label.
            let end = tokens
                .last()
                .filter(|last| last.via.is_some() || last.is(')'))
                .map(|last| Span::at(assembly.expansion.trace.site(last).end));
            let added = end.into_iter().flat_map(|end| [(end, "+1", 1, OTHER_NUMBER), (end, "-1", -1, OTHER_NUMBER)]);
            for (span, text, by, odds) in written.into_iter().chain(added) {
                let mut new = assembly.image.warrior.code[index];
                let value = &mut operand(&mut new, field).value;
                *value = (i64::from(*value) + by).rem_euclid(assembly.core_size().into()) as u32;
                all.entry((span, text)).or_insert((Vec::new(), odds)).0.push((index, new));
            }
        }
    }
    let change = |((span, text), (instructions, odds))| {
        (Change { word: Word::Number, edit: Edit::replace(span, text), instructions }, odds)
    };
    all.into_iter().map(change).collect()
}
