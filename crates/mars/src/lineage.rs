//! Which instruction of the loaded code each cell holds, and who wrote it.

use crate::word::Word;
use crate::{Instruction, Observer, Round, Write};

/// Whether they differ in more than their numbers.
#[inline]
pub fn changes_kind(before: Instruction, after: Instruction) -> bool {
    Word::of(before) != Word::of(after)
}

/// An instruction of the loaded code, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin(u16);

impl Origin {
    /// Its index in the code of all the warriors, one after another.
    #[inline]
    pub fn get(self) -> Option<usize> {
        usize::from(self.0).checked_sub(1)
    }
}

/// One step of a round, an edit from outside, or by default nothing. It takes 16 bytes, since every cell holds four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    /// How many steps had run before it, of all warriors.
    pub step: u32,
    /// The warrior's own count, from 1.
    pub cycle: u32,
    pub address: u32,
    /// Of the instruction that ran.
    pub origin: Origin,
    pub warrior: u8,
}

impl Stamp {
    pub const EDIT: Self = Self { step: 0, cycle: 0, address: 0, origin: Origin(0), warrior: u8::MAX };

    #[inline]
    pub fn is_step(self) -> bool {
        self.cycle > 0
    }
}

/// The history of one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    /// What it was loaded with, or is a copy of.
    pub origin: Origin,
    /// The last write to any part of it.
    pub written: Stamp,
    /// The last that left it other than it was. Only such a write can be the cause of anything.
    pub changed: Stamp,
    /// The last of those that replaced all of it.
    pub placed: Stamp,
    /// The last that gave it another opcode. A cell that is a DAT without one has always been deadly.
    pub recast: Stamp,
}

/// An [`Observer`] that keeps a [`Record`] for every cell. Another observer composes with it by passing on
/// `execute` and `write`.
#[derive(Clone, Debug)]
pub struct Lineage {
    cells: Vec<Record>,
    cycles: Vec<u32>,
    steps: u32,
    running: (Stamp, Record),
}

impl Lineage {
    /// `round` has not begun, and `lengths` are those of its warriors' code.
    pub fn new(round: &Round, lengths: impl IntoIterator<Item = usize>) -> Self {
        Self::of_code_at(
            round.core().len(),
            (0..round.warriors()).map(|warrior| round.load_address(warrior)).zip(lengths),
        )
    }

    /// From each warrior's address and length.
    pub fn of_code_at(core_size: usize, code: impl IntoIterator<Item = (u32, usize)>) -> Self {
        let (mut cells, mut origin, mut cycles) = (vec![Record::default(); core_size], Origin(0), Vec::new());
        for (start, length) in code {
            cycles.push(0);
            for index in 0..length {
                origin.0 += 1;
                let address = (start as usize + index) % cells.len();
                cells[address] = Record { origin, ..Record::default() };
            }
        }
        Self { cells, cycles, steps: 0, running: Default::default() }
    }

    /// By address.
    #[inline]
    pub fn cells(&self) -> &[Record] {
        &self.cells
    }

    /// The latest step, and its cell's record from before it could write to itself.
    #[inline]
    pub fn running(&self) -> (Stamp, Record) {
        self.running
    }

    pub fn note_edit(&mut self, address: usize, is_whole: bool) {
        let record = &mut self.cells[address];
        (record.written, record.changed) = (Stamp::EDIT, Stamp::EDIT);
        if is_whole {
            (record.placed, record.recast) = (Stamp::EDIT, Stamp::EDIT);
        }
    }
}

impl Observer for Lineage {
    #[inline]
    fn execute(&mut self, warrior: usize, address: u32, _: Instruction) {
        let record = self.cells[address as usize];
        self.cycles[warrior] += 1;
        let (step, cycle) = (self.steps, self.cycles[warrior]);
        self.running = (Stamp { step, cycle, address, origin: record.origin, warrior: warrior as u8 }, record);
        self.steps = step.wrapping_add(1);
    }

    #[inline]
    fn write(&mut self, _: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        let source = if let Write::Copy { from } = how { Some(self.cells[from as usize].origin) } else { None };
        let (record, by) = (&mut self.cells[address as usize], self.running.0);
        (record.origin, record.written) = (source.unwrap_or(record.origin), by);
        if before != after {
            record.changed = by;
            if source.is_some() {
                record.placed = by;
            }
            if before.opcode != after.opcode {
                record.recast = by;
            }
        }
    }
}
