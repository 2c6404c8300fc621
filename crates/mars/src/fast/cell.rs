//! An instruction in eight bytes.

use super::hot_words::LEAF_OF;
use crate::word::Word;
use crate::{Field, Instruction, Opcode, Operand};

/// The largest core whose values fit a field.
pub(super) const MAX_CORE_SIZE: u32 = 1 << 16;

/// From the lowest bits up, 16 each: two leaves, the A-field, the word's index, the B-field. A leaf is the number by
/// which a loop finds its code for the word, so a copy of a cell carries all that is needed to run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(super) struct Cell(u64);

impl Cell {
    /// With its leaf in the portable loop.
    pub fn new(instruction: Instruction) -> Self {
        let word = Word::of(instruction).index();
        let (a, b) = (u64::from(instruction.a.value), u64::from(instruction.b.value));
        Self(u64::from(LEAF_OF[word]) | a << 16 | (word as u64) << 32 | b << 48)
    }

    /// Native code has a leaf for each warrior.
    pub fn with_leaves(self, leaves: [u8; 2]) -> Self {
        Self(self.0 & !0xffff | u64::from(u16::from_le_bytes(leaves)))
    }

    pub fn without_leaves(self) -> Self {
        self.with_leaves([0; 2])
    }

    #[inline(always)]
    pub fn leaf(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn word_index(self) -> usize {
        usize::from((self.0 >> 32) as u16)
    }

    #[inline(always)]
    pub fn word(self) -> Word {
        // With no way to panic, the decoding is dropped wherever an observer ignores it.
        Word::from_index(self.word_index().min(Word::COUNT - 1))
    }

    pub fn canonical_word(self) -> Word {
        self.word().canonical()
    }

    #[inline(always)]
    pub fn instruction(self) -> Instruction {
        let Word { opcode, modifier, a_mode, b_mode } = self.word();
        let operand = |mode, field| Operand { mode, value: self.field(field) };
        Instruction { opcode, modifier, a: operand(a_mode, Field::A), b: operand(b_mode, Field::B) }
    }

    #[inline(always)]
    pub const fn first_bit(field: Field) -> u32 {
        match field {
            Field::A => 16,
            Field::B => 48,
        }
    }

    /// Where the field lies in memory, in units of 16 bits.
    #[inline(always)]
    pub const fn quarter_of(field: Field) -> usize {
        let from_lowest = Self::first_bit(field) as usize / 16;
        if cfg!(target_endian = "little") { from_lowest } else { 3 - from_lowest }
    }

    #[inline(always)]
    pub fn field(self, field: Field) -> u32 {
        u32::from((self.0 >> Self::first_bit(field)) as u16)
    }

    #[inline(always)]
    pub fn with_field(self, field: Field, value: u32) -> Self {
        Self(self.0 & !(0xffff << Self::first_bit(field)) | u64::from(value) << Self::first_bit(field))
    }

    /// Has no branch, so that a search of core can look at many cells at once.
    #[inline(always)]
    pub fn can_kill(self) -> bool {
        const WORDS: u16 = (Word::COUNT / Opcode::ALL.len()) as u16;
        let is = |opcode: Opcode| (self.word_index() as u16).wrapping_sub(opcode as u16 * WORDS) < WORDS;
        is(Opcode::Dat) | is(Opcode::Div) | is(Opcode::Mod)
    }
}

impl From<Cell> for u64 {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        cell.0
    }
}

impl From<u64> for Cell {
    #[inline(always)]
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}
