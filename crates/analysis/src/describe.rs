//! What one instruction does, in plain words.

use corelab_mars::{Instruction, Mode, Modifier, Opcode, Operand, signed};

/// A sentence without its subject, such as "jumps to top". `name_at` names the cell at a distance from the
/// instruction, if it has a name.
pub(crate) fn describe(instruction: Instruction, core_size: u32, name_at: &dyn Fn(i64) -> Option<String>) -> String {
    let words = Words { instruction, core_size, name_at };
    let mut sentence = words.action();
    let effects: Vec<String> =
        [instruction.a, instruction.b].iter().filter_map(|operand| words.effect(operand)).collect();
    if !effects.is_empty() {
        sentence += &format!("; it {}", effects.join(", and "));
    }
    sentence
}

/// The part of a cell that a modifier selects.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    A,
    B,
    Both,
    Whole,
}

struct Words<'a> {
    instruction: Instruction,
    core_size: u32,
    name_at: &'a dyn Fn(i64) -> Option<String>,
}

impl Words<'_> {
    fn action(&self) -> String {
        use Opcode::*;
        let Instruction { opcode, modifier, a, b } = self.instruction;
        let (from, to) = self.parts();
        let (source, target, destination) = (self.value(&a, from), self.field(&b, to), self.cell(&a));
        let tested = self.value(&b, to);
        let crosswise =
            if modifier == Modifier::X && to == Part::Both { ", pairing each A-field with a B-field" } else { "" };
        let (is_zero, is_not_zero) = match to {
            Part::Both => ("are zero", "either is not zero"),
            _ => ("is zero", "it is not zero"),
        };
        match opcode {
            Dat => "kills the process that runs it".to_owned(),
            Nop => "does nothing".to_owned(),
            Mov if to == Part::Whole => format!("copies {source} to {}", self.cell(&b)),
            Mov => format!("copies {source} to {target}{crosswise}"),
            Add => format!("adds {source} to {target}{crosswise}"),
            Sub => format!("subtracts {source} from {target}{crosswise}"),
            Mul => format!("multiplies {target} by {source}{crosswise}"),
            Div => format!("divides {target} by {source}{crosswise}, and kills the process if it divides by zero"),
            Mod => format!(
                "replaces {target} with the remainder of dividing by {source}{crosswise}, and kills the process if it divides by zero"
            ),
            Jmp => format!("jumps to {destination}"),
            Jmz => format!("jumps to {destination} if {target} {is_zero}"),
            Jmn => format!("tests {target}, and jumps to {destination} if {is_not_zero}"),
            Djn => format!("decrements {target}, and jumps to {destination} if {is_not_zero}"),
            Spl => format!("goes on to the next instruction, and starts a new process at {destination}"),
            Cmp | Seq => {
                format!("compares {source} with {tested}{crosswise}, and skips the next instruction if they are equal")
            }
            Sne => format!("compares {source} with {tested}{crosswise}, and skips the next instruction if they differ"),
            Slt if to == Part::Both => {
                format!("skips the next instruction if {source} are less than {tested}{crosswise}")
            }
            Slt => format!("skips the next instruction if {source} is less than {tested}"),
            Ldp => format!("loads the P-space cell numbered by {source} into {target}"),
            Stp => format!("stores {source} in the P-space cell numbered by {tested}"),
        }
    }

    /// What is taken from the A-operand and from the B-operand.
    fn parts(&self) -> (Part, Part) {
        use Opcode::*;
        match (self.instruction.modifier, self.instruction.opcode) {
            (Modifier::A, _) => (Part::A, Part::A),
            (Modifier::AB, _) => (Part::A, Part::B),
            (Modifier::BA, _) => (Part::B, Part::A),
            (Modifier::B, _) | (_, Ldp | Stp) => (Part::B, Part::B),
            (Modifier::I, Mov | Cmp | Seq | Sne) => (Part::Whole, Part::Whole),
            _ => (Part::Both, Part::Both),
        }
    }

    /// As [`Self::field`], but an immediate operand's own number is called by its value.
    fn value(&self, operand: &Operand, part: Part) -> String {
        let Instruction { a, b, .. } = self.instruction;
        match (operand.mode, part) {
            (Mode::Immediate, Part::A) if *operand == a => signed(a.value, self.core_size).to_string(),
            (Mode::Immediate, Part::B) if *operand == b => signed(b.value, self.core_size).to_string(),
            _ => self.field(operand, part),
        }
    }

    fn field(&self, operand: &Operand, part: Part) -> String {
        let (part, link) = match part {
            Part::A => ("the A-field", "of"),
            Part::B => ("the B-field", "of"),
            Part::Both => ("both fields", "of"),
            Part::Whole if self.is_itself(operand) => return "this whole instruction".to_owned(),
            Part::Whole => (
                "the whole instruction",
                if self.name(operand).is_some() && operand.mode == Mode::Direct { "at" } else { "in" },
            ),
        };
        format!("{part} {link} {}", self.cell(operand))
    }

    fn is_itself(&self, operand: &Operand) -> bool {
        operand.mode == Mode::Immediate || (operand.mode == Mode::Direct && operand.value == 0)
    }

    fn cell(&self, operand: &Operand) -> String {
        match self.pointer(operand) {
            _ if self.is_itself(operand) => "this instruction".to_owned(),
            Some(pointer) => format!("the cell that {pointer} points to"),
            None => self.name(operand).unwrap_or_else(|| self.distance(operand)),
        }
    }

    fn pointer(&self, operand: &Operand) -> Option<String> {
        let field = match operand.mode {
            Mode::Immediate | Mode::Direct => return None,
            Mode::AIndirect | Mode::APredecrement | Mode::APostincrement => "A-field",
            Mode::BIndirect | Mode::BPredecrement | Mode::BPostincrement => "B-field",
        };
        Some(match self.name(operand) {
            _ if operand.value == 0 => format!("its own {field}"),
            Some(name) => format!("{name}'s {field}"),
            None => format!("the {field} of {}", self.distance(operand)),
        })
    }

    fn effect(&self, operand: &Operand) -> Option<String> {
        match operand.mode {
            Mode::APredecrement | Mode::BPredecrement => Some(format!("decrements {} first", self.pointer(operand)?)),
            Mode::APostincrement | Mode::BPostincrement => {
                Some(format!("increments {} after reading it", self.pointer(operand)?))
            }
            _ => None,
        }
    }

    fn name(&self, operand: &Operand) -> Option<String> {
        (self.name_at)(signed(operand.value, self.core_size))
    }

    fn distance(&self, operand: &Operand) -> String {
        match signed(operand.value, self.core_size) {
            1 => "the next cell".to_owned(),
            -1 => "the previous cell".to_owned(),
            distance if distance < 0 => format!("the cell {} back", -distance),
            distance => format!("the cell {distance} ahead"),
        }
    }
}
