use crate::Instruction;

/// One of the two numbers of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    A,
    B,
}

/// How a cell was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Write {
    /// `MOV.I` copied the whole instruction at this address.
    Copy { from: u32 },
    /// The opcode stored its result in a field. An opcode that writes both fields reports each.
    Field(Field),
    /// An operand's mode decremented or incremented a field.
    Pointer(Field),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeathCause {
    Dat,
    DivisionByZero,
}

/// Hears what happens in a [`Round`](crate::Round). Warriors count from 0. `()` hears nothing and costs nothing.
#[allow(unused_variables)]
pub trait Observer {
    /// Comes first in every step; the calls up to the next one are this instruction's effects.
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {}

    /// A pointer was followed, or the opcode used an operand's value. Immediate operands are not reported.
    fn read(&mut self, warrior: usize, address: u32) {}

    /// Reported even when `after` equals `before`.
    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {}

    fn read_pspace(&mut self, warrior: usize, index: u32) {}

    fn write_pspace(&mut self, warrior: usize, index: u32, value: u32) {}

    /// `SPL` started a process at this address. At the process limit it starts none.
    fn spawn(&mut self, warrior: usize, address: u32) {}

    /// A process died. With none left, so did the warrior.
    fn death(&mut self, warrior: usize, address: u32, cause: DeathCause, processes_left: usize) {}
}

impl Observer for () {}
