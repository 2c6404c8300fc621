//! A line that is spare, out of order or missing.

use corelab_analysis::slips::Usage;
use corelab_base::{Edit, Span};
use corelab_mars::Opcode;
use corelab_redcode::Assembly;

use super::Guess;
use super::layout::{code_span, insertion, plain, removal};

/// A missing line is made of labels that are at most so many cells away.
const REACH: usize = 8;
/// Of a constant or a label that nothing uses. It is often what a missing line would.
const UNUSED_NAME: f64 = 4.0;

pub(crate) fn guesses(assembly: &Assembly, usage: &Usage) -> Vec<Guess> {
    let (code, text, mut all) = (&assembly.image.warrior.code, &*assembly.text, Vec::new());
    let written = |index: usize| plain(assembly, index).map(|statement| code_span(assembly, statement));
    let words = Vec::from_iter(
        (0..assembly.outline.lines.len())
            .flat_map(|line| assembly.outline.tokens(line))
            .map(|token| token.span.of(text)),
    );
    let bonus = |name: &str| if words.iter().filter(|word| **word == name).count() == 1 { UNUSED_NAME } else { 0.0 };
    let constants = Vec::from_iter(assembly.equs().filter(|name| assembly.constant(name).is_some()));
    for index in 0..=code.len() {
        let here = written(index).map_or("", |span| span.of(text));
        let mut add = |what: &str, odds, edits: Option<Vec<Edit>>| {
            all.extend(edits.map(|edits| Guess { edits, odds, key: format!("{what} at {here}") }));
        };
        let runs = |index: usize| usage.runs.get(index).is_some_and(|runs| *runs > 0);
        let follows_a_run = index.checked_sub(1).is_some_and(runs);
        if runs(index) || follows_a_run {
            // Its numbers are right as they are if the line was never meant to be there.
            let spare = removal(assembly, index);
            add(
                "spare",
                2.0,
                spare.clone().filter(|edits| edits.len() > 1).map(|edits| edits[edits.len() - 1..].to_vec()),
            );
            add("needless", 2.0, spare);
        }
        if runs(index)
            && let (Some(one), Some(other)) = (written(index), written(index + 1))
        {
            let with_label =
                |code: Span| Span::new(assembly.start_of_line(assembly.outline.line_at(code.start)), code.end);
            let swap =
                |one: Span, other: Span| vec![Edit::replace(one, other.of(text)), Edit::replace(other, one.of(text))];
            add("swap", 1.0, Some(swap(one, other)));
            add("swap with labels", 1.0, Some(swap(with_label(one), with_label(other))));
        }
        if !runs(index) && !follows_a_run {
            continue;
        }
        let mut missing = vec![("spl", "1".to_owned(), 0.5), ("dat", "#0, #0".to_owned(), -1.0)];
        let again = here.split_once(char::is_whitespace).filter(|_| runs(index));
        missing.extend(again.map(|(opcode, operands)| (opcode, operands.trim().to_owned(), 1.0)));
        let near = Vec::from_iter(assembly.labels().filter(|(_, at)| at.abs_diff(index) <= REACH && *at < code.len()));
        let falls_off = follows_a_run
            && code.get(index).is_none_or(|line| line.opcode == Opcode::Dat && runs(index))
            && code[index - 1].opcode != Opcode::Jmp;
        for &(label, at) in &near {
            if at < index && runs(at) {
                missing.push(("jmp", label.to_owned(), bonus(label) + if falls_off { 3.0 } else { -1.0 }));
            }
            for constant in &constants {
                missing.push(("add", format!("#{constant}, {label}"), bonus(constant) + bonus(label) - 4.0));
            }
            for &(source, _) in near.iter().filter(|(_, at)| matches!(code[*at].opcode, Opcode::Dat | Opcode::Spl)) {
                let odds = bonus(source) + bonus(label) - 4.0;
                missing.push(("add", format!("{source}, {label}"), odds - 1.0));
                missing.extend(['@', '<', '>'].map(|mode| ("mov", format!("{source}, {mode}{label}"), odds)));
            }
            missing.push((
                "mov",
                format!("}}{label}, >{label}"),
                if code[at].opcode == Opcode::Spl { -1.0 } else { -5.0 },
            ));
        }
        for (opcode, operands, odds) in missing {
            let line = assembly.line_in_its_style("", opcode, &operands) + "\n";
            let edits = insertion(assembly, index, &line, 1);
            add(
                &format!("missing {line}"),
                odds,
                edits.clone().filter(|edits| edits.len() > 1).map(|edits| edits[edits.len() - 1..].to_vec()),
            );
            add(&format!("new {line}"), odds, edits);
        }
    }
    all
}
