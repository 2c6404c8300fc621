//! A warrior's code as text.

use corelab_base::Diagnostic;
use corelab_mars::{Instruction, Operand, Warrior, signed};

use crate::Assembly;

pub const UNREADABLE_LISTING: &str = "this is a listing that pMARS printed, not source code that it can read";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listing {
    /// Redcode with no labels, which assembles to the same warrior.
    LoadFile,
    /// What pMARS prints for each warrior unless it is given `-b`.
    Pmars,
    /// What `pmars -A` prints.
    PmarsLoadFile,
}

impl Assembly {
    /// Whole lines; `None` if there are errors.
    #[doc(hidden)]
    pub fn listing(&self, style: Listing) -> Option<String> {
        let warrior = self.warrior()?;
        let lines = match style {
            Listing::LoadFile => self.load_file(warrior),
            Listing::Pmars => self.pmars_listing(warrior),
            Listing::PmarsLoadFile => self.pmars_load_file(warrior),
        };
        Some(lines.into_iter().map(|line| line + "\n").collect())
    }

    /// For a text that is itself a listing: the error that it is to pMARS, which cannot read one.
    #[doc(hidden)]
    pub fn refusal_as_listing(&self) -> Option<Diagnostic> {
        let error = Diagnostic::error("syntax-error", self.outline.program_line?.span, UNREADABLE_LISTING);
        Some(error.with_help("`corelab asm FILE` turns a listing into Redcode that pMARS reads"))
    }

    /// As in `Imp by A. K. Dewdney`, with any trailing blanks that pMARS would print.
    #[doc(hidden)]
    pub fn pmars_title(&self) -> String {
        format!("{} by {}", self.written_name(), self.written_author())
    }

    fn load_file(&self, warrior: &Warrior) -> Vec<String> {
        let (hill, core_size) = (self.hill(), self.core_size());
        let mut lines = vec![
            format!(";redcode-{}", hill.name),
            format!(";name {}", self.name()),
            format!(";author {}", self.author()),
            format!(";assert CORESIZE=={core_size}"),
        ];
        // ICWS'88 has no ORG and no modifiers, and its defaults are those that were assembled.
        let is_old =
            hill.icws88 && crate::assemble::hill_rules::violations(self, corelab_base::Severity::Hint).is_empty();
        lines.extend((!is_old).then(|| format!("ORG {}", warrior.start)));
        lines.extend(warrior.pin.map(|pin| format!("PIN {pin}")));
        lines.extend(warrior.code.iter().map(|instruction| {
            let line = instruction.display(core_size);
            if is_old { line.replacen(&format!(".{}", instruction.modifier.name()), "", 1) } else { line }
        }));
        lines.push(if is_old { format!("END {}", warrior.start) } else { "END".to_owned() });
        lines
    }

    fn pmars_listing(&self, warrior: &Warrior) -> Vec<String> {
        let (name, author, length) = (self.written_name(), self.written_author(), warrior.code.len());
        let mut lines = vec![format!("Program \"{name}\" (length {length}) by \"{author}\""), String::new()];
        let has_start = (warrior.start as usize) < length;
        if has_start && !self.hill().icws88 {
            lines.push("       ORG      START".to_owned());
        }
        for (index, instruction) in warrior.code.iter().enumerate() {
            lines.push(self.pmars_line(if index == warrior.start as usize { "START" } else { "" }, instruction));
        }
        if has_start && self.hill().icws88 {
            lines.push("       END      START".to_owned());
        }
        lines.push(String::new());
        lines
    }

    fn pmars_load_file(&self, warrior: &Warrior) -> Vec<String> {
        let mut lines = vec![format!("       ORG {:10}", warrior.start)];
        lines.extend(warrior.code.iter().map(|instruction| self.pmars_line("", instruction)));
        lines.extend(warrior.pin.map(|pin| format!("       PIN {pin:10}")));
        if self.hill().icws88 {
            lines.push("       END      START".to_owned());
        }
        lines.push("       END".to_owned());
        lines
    }

    fn pmars_line(&self, label: &str, instruction: &Instruction) -> String {
        let operand =
            |operand: Operand| format!("{}{:6}", operand.mode.symbol(), signed(operand.value, self.core_size()));
        let modifier = if self.hill().icws88 { String::new() } else { format!(".{}", instruction.modifier.name()) };
        let (a, b) = (operand(instruction.a), operand(instruction.b));
        format!("{label:7}{}{modifier:3} {a}, {b}     ", instruction.opcode.name())
    }
}
