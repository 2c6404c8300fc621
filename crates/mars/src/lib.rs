//! A Core War simulator that gives the results of pMARS.

mod instruction;
mod settings;
mod warrior;

pub use instruction::{Instruction, Mode, Modifier, Opcode, Operand, signed};
pub use settings::{Settings, SettingsError};
pub use warrior::Warrior;
