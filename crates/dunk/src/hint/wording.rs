//! A hint in words. Most fit in one line of a terminal, which is all that Helix and Neovim have for them.

use std::collections::BTreeSet;

use corelab_base::wording::{counted, quoted};

use super::plan::END;
use super::{Change, Hint, draft};
use crate::Assembly;
use crate::assemble::Statement;
use crate::machine::Instruction;

impl Hint {
    pub fn message(&self, text: &str, assembly: &Assembly) -> String {
        match *self {
            Self::Step { change, left } => {
                let outlook = match left {
                    0 => "Then it scores in every task.".to_owned(),
                    _ => format!("With {} it can then score in every task.", counted(left, "more change")),
                };
                format!("{} {outlook}", advice(change, text, assembly))
            }
            Self::Passes { spare: Some(line) } => {
                format!(
                    "It scores in every task, with a line to spare. {}",
                    advice(Change::Remove(line), text, assembly)
                )
            }
            Self::Passes { spare: None } => {
                let par = assembly.par.map(|par| format!("; par is {par}")).unwrap_or_default();
                format!("It scores in every task already, with {}{par}.", counted(assembly.statements.len(), "line"))
            }
            Self::Unwinnable(index, obstacle) => {
                format!("No hint: task {} cannot be won, since {obstacle}.", index + 1)
            }
            Self::NoneFound { is_proved: true } => {
                format!("No hint: no program within `;lines {}` scores in every task.", assembly.max_lines)
            }
            Self::NoneFound { is_proved: false } => {
                format!("No hint: a short search found no solution within `;lines {}`.", assembly.max_lines)
            }
        }
    }
}

fn advice(change: Change, text: &str, assembly: &Assembly) -> String {
    let length = assembly.statements.len();
    let has_label = |line: usize| assembly.labels.iter().any(|label| label.position == line);
    let named = |position: usize| {
        let Statement { line, span, .. } = &assembly.statements[position];
        format!("{} on line {line}", quoted(span.of(text)))
    };
    let mut advice = match change {
        Change::Insert(line, instruction) => {
            let written = spelt(instruction, change, text, assembly);
            let above = if has_label(line) { ", above the label" } else { "" };
            match length {
                0 => format!("Start with `{written}`{above}."),
                _ if line == length => format!("Add `{written}` after {}{above}.", named(line - 1)),
                _ => format!("Insert `{written}` before {}{above}.", named(line)),
            }
        }
        Change::Replace(line, instruction) => {
            format!("Change {} to `{}`.", named(line), spelt(instruction, change, text, assembly))
        }
        Change::Remove(line) => {
            format!("Remove {}{}.", named(line), if has_label(line) { ", but not its label" } else { "" })
        }
    };
    let renumbered = renumbered_jumps(change, assembly);
    if !renumbered.is_empty() {
        advice += &format!(" In the jumps that you have, {}.", renumbered.join(", "));
    }
    advice
}

/// Jumps by number have to follow their lines by hand.
fn renumbered_jumps(change: Change, assembly: &Assembly) -> Vec<String> {
    let lines = assembly.statements.iter().zip(draft(assembly)).enumerate();
    let staying = lines.filter(|(line, (statement, _))| change != Change::Remove(*line) && !statement.jumps_by_label());
    let targets = staying.filter_map(|(_, (_, instruction))| instruction.target()).filter(|target| *target != END);
    let is_moved = |target: &usize| change.moves_lines(assembly.statements.len()) && change.moved(*target) != *target;
    let moved: BTreeSet<usize> = targets.map(usize::from).filter(is_moved).collect();
    moved.into_iter().map(|target| format!("{target:02} becomes {:02}", change.moved(target))).collect()
}

/// With the player's label for the line that it jumps to, if that line has one.
fn spelt(instruction: Instruction, change: Change, text: &str, assembly: &Assembly) -> String {
    let is_target = |line: usize| {
        line < assembly.statements.len() && instruction.target().map(usize::from) == Some(change.moved(line))
    };
    let label = assembly.labels.iter().find(|label| is_target(label.position));
    match (instruction, label.map(|label| label.span.of(text))) {
        (Instruction::Go(_), Some(name)) => format!("GO {name}"),
        (Instruction::Branch(_, _, value), Some(name)) => format!("{} {name},{value}", instruction.opcode().name()),
        _ => instruction.to_string(),
    }
}
