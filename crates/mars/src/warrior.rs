use crate::Instruction;

/// A load image: what the simulator needs to know of a warrior.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Warrior {
    pub code: Vec<Instruction>,
    /// The offset of the first instruction to run, below the core size. It may lie outside the code.
    pub start: u32,
    /// Warriors with equal numbers share their P-space.
    pub pin: Option<i64>,
}
