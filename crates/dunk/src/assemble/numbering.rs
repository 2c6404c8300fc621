//! `NN:` prefixes that disagree with their positions, and the renumbering that mends them.

use corelab_base::wording::clipped;
use corelab_base::{Diagnostic, Edit, Fix};

use super::{Assembly, Statement};
use crate::machine::{MAX_LINES, Role};
use crate::syntax::Token;

#[derive(Clone, Copy)]
struct Prefix {
    token: Token,
    written: usize,
    position: usize,
}

pub fn check(text: &str, assembly: &Assembly) -> Vec<Diagnostic> {
    let prefixes: Vec<Prefix> = assembly
        .positioned_lines()
        .flat_map(|(position, line)| line.numbers().map(move |token| (token, position)))
        .filter_map(|(token, position)| Some(Prefix { token, written: token.number(text)?, position }))
        .collect();
    let wrong: Vec<Prefix> = prefixes.iter().copied().filter(|prefix| prefix.written != prefix.position).collect();
    // Each error carries the whole fix, which would cost the square of a flood's length.
    let is_fixable = !wrong.is_empty() && prefixes.len().max(assembly.statements.len()) <= 2 * MAX_LINES;
    let fix = is_fixable.then(|| renumbering(text, assembly, &prefixes));
    let error = |prefix: &Prefix| {
        let message =
            format!("this is instruction {:02}, not {}", prefix.position, clipped(prefix.token.text(text), 20));
        let error = Diagnostic::error("line-number", prefix.token.span, message)
            .with_help("instructions count from 00; renumbering also changes the jumps that named the old numbers");
        fix.iter().cloned().fold(error, Diagnostic::with_fix)
    };
    wrong.iter().map(error).collect()
}

fn renumbering(text: &str, assembly: &Assembly, prefixes: &[Prefix]) -> Fix {
    let mut changes: Vec<(Token, usize)> = prefixes.iter().map(|prefix| (prefix.token, prefix.position)).collect();
    // A broken instruction may hide a jump, which would be left pointing at the wrong line.
    let is_understood = |statement: &Statement| {
        let jumps_far = |(role, token): &(Role, Token)| *role == Role::Line && token.number(text) >= Some(MAX_LINES);
        statement.instruction.is_some() || statement.operands.iter().any(jumps_far)
    };
    let mut is_certain = assembly.statements.iter().all(is_understood);
    for jump in assembly.jumps() {
        if let Some(named) = jump.number(text) {
            let (target, is_sure) = retarget(named, prefixes, assembly.statements.len());
            changes.push((jump, target));
            is_certain &= is_sure;
        }
    }
    let changed = changes.into_iter().filter(|(token, number)| token.number(text) != Some(*number));
    let edits = changed.map(|(token, number)| Edit::replace(token.span, format!("{number:02}"))).collect();
    let title = "Renumber the lines and their jumps";
    if is_certain { Fix::safe(title, edits) } else { Fix::suggestion(title, edits) }
}

/// The position of the line that was called `named`, and whether it can be no other.
fn retarget(named: usize, prefixes: &[Prefix], length: usize) -> (usize, bool) {
    let mut bearers = prefixes.iter().filter(|prefix| prefix.written == named);
    if let Some(first) = bearers.next() {
        return (first.position, bearers.all(|other| other.position == first.position));
    }
    // No line says so: count on from the nearest number below, through the lines that have none.
    let below = prefixes.iter().filter(|prefix| prefix.written < named).max_by_key(|prefix| prefix.written);
    let counted = below.map_or(named, |below| below.position.saturating_add(named - below.written));
    match prefixes.iter().filter(|prefix| prefix.written > named).min_by_key(|prefix| prefix.written) {
        // Its line may have been deleted, and then the next one takes its place.
        Some(above) => (counted.min(above.position), false),
        None if counted > length && (length..MAX_LINES).contains(&named) => (named, true),
        None => (counted.min(length), counted >= length),
    }
}
