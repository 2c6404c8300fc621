//! Lines that no path leads to.

use corelab_base::wording::counted;
use corelab_base::{Diagnostic, Span};

use super::Assembly;

pub fn check(assembly: &Assembly) -> Vec<Diagnostic> {
    let program = assembly.program.as_deref().unwrap_or_default();
    let mut is_reached = vec![false; program.len()];
    let mut pending = vec![0];
    while let Some(line) = pending.pop() {
        if is_reached.get(line) == Some(&false) {
            is_reached[line] = true;
            let jumps = program[line].always_jumps();
            pending.extend(program[line].target().filter(|_| jumps != Some(false)).map(usize::from));
            pending.extend((jumps != Some(true)).then_some(line + 1));
        }
    }
    let lines: Vec<(bool, Span)> =
        is_reached.into_iter().zip(assembly.statements.iter().map(|line| line.span)).collect();
    let dead_stretches = lines.chunk_by(|a, b| a.0 == b.0).filter(|stretch| !stretch[0].0);
    dead_stretches
        .map(|stretch| {
            let span = stretch[0].1.join(stretch[stretch.len() - 1].1);
            Diagnostic::warning("unreachable", span, format!("{} can never run", counted(stretch.len(), "line")))
                .with_help("the line above always jumps, and no jump that can be taken leads here")
                .as_dead_code()
        })
        .collect()
}
