//! The memory in which a round is played.

use std::cell::RefCell;

use super::buffer::Buffer;
use super::cell::Cell;
use super::lines::Line;
use super::melee::Melee;
use super::native::{MARGIN, Program};
use super::queues::Queues;
use super::slots::{FromEnd, FromStart};

/// A thread keeps no more slots than this between rounds. They are 16 MB, which is enough for any melee on the standard hills.
const MOST_SLOTS_KEPT: usize = 1 << 22;

/// It may hold anything from another match, so a round must fill core and start each queue that it uses.
#[derive(Default)]
pub(super) struct Space {
    /// Core, and the margin that native code needs.
    pub cells: Buffer<Cell>,
    pub melee: Melee,
    pub portable_duel: Queues<FromStart>,
    pub native_duel: Queues<FromEnd>,
}

impl Space {
    pub fn fit(&mut self, core_size: usize, warriors: usize) {
        if self.cells.len() != core_size + MARGIN {
            self.cells.resize(core_size + MARGIN, Program::margin());
            self.cells[core_size..].fill(Program::margin());
        }
        self.melee.lines.resize_with(warriors, Line::default);
    }

    /// Changes places with the space that this thread keeps. Sharing that spares each match its allocations, keeps
    /// the caches warm, and lets any number of matches be under way.
    pub fn swap_with_spare(&mut self) {
        thread_local!(static SPARE: RefCell<Space> = RefCell::default());
        if self.slots() > MOST_SLOTS_KEPT {
            *self = Self::default();
        }
        // A thread that is ending has none.
        _ = SPARE.try_with(|spare| std::mem::swap(self, &mut spare.borrow_mut()));
    }

    fn slots(&self) -> usize {
        let lines: usize = self.melee.lines.iter().map(|line| line.slots.len()).sum();
        lines + self.portable_duel.slots.len() + self.native_duel.slots.len()
    }
}
