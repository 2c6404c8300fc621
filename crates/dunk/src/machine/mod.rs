//! The court, the nine instructions, and what running them comes to.

mod drawing;
mod instruction;
mod obstacle;
mod registers;
mod run;
mod runner;
mod verify;

pub use instruction::{Condition, Instruction, MAX_LINES, Opcode, Role, Value};
pub use obstacle::Obstacle;
pub use registers::{BASKET, Foul, Register, Registers};
pub use run::{Ending, EndingKind, Run, State};
pub use verify::{Verification, all_starts};
