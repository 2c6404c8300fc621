//! What each opcode does with its operands.

use corelab_mars::Opcode;

/// Whether it does the same under every modifier.
pub fn ignores_modifier(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::Dat | Opcode::Jmp | Opcode::Spl | Opcode::Nop)
}

const UNUSED: (&str, &str) =
    ("spare", "Not used, so it can hold data. A mode that decrements or increments still takes effect.");
const TARGET: (&str, &str) = ("target", "The cell that changes.");
const DESTINATION: (&str, &str) = ("destination", "Where the process jumps to.");
const TESTED: (&str, &str) = ("tested", "The cell whose number decides whether it jumps.");
const DIVISOR: (&str, &str) = ("divisor", "What to divide by. Zero kills the process.");
const COMPARED: [(&str, &str); 2] = [("left", "The first thing compared."), ("right", "The second thing compared.")];

/// A name and a meaning for each operand.
pub fn operand_roles(opcode: Opcode) -> [(&'static str, &'static str); 2] {
    use Opcode::*;
    match opcode {
        Dat => [("first", "A number to keep. With one operand, this is #0."), ("second", "A number to keep.")],
        Mov => [("source", "What is copied."), TARGET],
        Add => [("amount", "What is added."), TARGET],
        Sub => [("amount", "What is subtracted."), TARGET],
        Mul => [("factor", "What to multiply by."), TARGET],
        Div | Mod => [DIVISOR, TARGET],
        Jmp => [DESTINATION, UNUSED],
        Jmz | Jmn => [DESTINATION, TESTED],
        Djn => [DESTINATION, ("counter", "The cell whose field is decremented and tested.")],
        Spl => [("start", "Where the new process begins."), UNUSED],
        Seq | Cmp | Sne | Slt => COMPARED,
        Nop => [UNUSED, UNUSED],
        Ldp => [("index", "The number of the P-space cell."), TARGET],
        Stp => [("value", "What is stored."), ("index", "The number of the P-space cell.")],
    }
}
