//! Worked examples: a few cells before and after an instruction runs. A test runs each in the simulator.

use corelab_base::wording::markdown_block;

#[derive(Clone, Copy)]
pub struct Worked {
    /// A line for each cell, as `LABEL: OPCODE OPERANDS`. One that changes goes on with ` => OPCODE OPERANDS`.
    pub cells: &'static str,
    /// How many cells run, from the first on.
    pub runs: usize,
    /// The cells where processes then wait, in the order in which they will run.
    pub next: &'static [usize],
}

impl Worked {
    pub fn markdown(&self) -> String {
        let (mut before, mut after) = (String::new(), String::new());
        for (index, cell) in self.cells.lines().enumerate() {
            let (label, cell) = cell.split_once(": ").unwrap_or(("", cell));
            let (old, new) = cell.split_once(" => ").unwrap_or((cell, cell));
            before += &line(label, old, if index < self.runs { "runs now" } else { "" });
            let note = match (old != new, self.next.iter().position(|next| *next == index)) {
                (true, Some(_)) => "changed, and runs next",
                (true, None) => "changed",
                (false, Some(0)) => "runs next",
                (false, Some(_)) => "then the new process runs here",
                (false, None) if self.next.is_empty() && index == 0 => "the process has died here",
                (false, None) => "",
            };
            after += &line(label, new, note);
        }
        format!("Before:\n\n{}\n\nAfter:\n\n{}", markdown_block("redcode", &before), markdown_block("redcode", &after))
    }
}

fn line(label: &str, instruction: &str, note: &str) -> String {
    let (opcode, operands) = instruction.split_once(' ').unwrap_or((instruction, ""));
    let code = format!("{label:6}{opcode:7}{operands}");
    if note.is_empty() { code + "\n" } else { format!("{code:23} ; {note}\n") }
}
