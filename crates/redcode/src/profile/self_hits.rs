//! Cells that a warrior changes beyond their numbers, and afterwards runs.

use corelab_mars::lineage::Stamp;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The instruction that the cell held.
    pub index: usize,
    pub by: Stamp,
    pub cell: u32,
    /// The process came from the same copy of the code, so it was meant to run what the cell had held.
    pub is_in_flow: bool,
    pub run_cycle: u32,
    pub is_fatal: bool,
}

/// The first hit on each instruction of a warrior's code.
pub(crate) struct SelfHits {
    first: Vec<Option<Hit>>,
    /// By cell, the hits since it last ran: at most one for each instruction.
    unconfirmed: Vec<Vec<Hit>>,
}

impl SelfHits {
    pub fn new(length: usize, core_size: usize) -> Self {
        Self { first: vec![None; length], unconfirmed: vec![Vec::new(); core_size] }
    }

    /// `by` has changed the kind of a cell that held the instruction at `index`.
    pub fn change(&mut self, cell: u32, index: usize, by: Stamp) {
        let waiting = &mut self.unconfirmed[cell as usize];
        if self.first[index].is_none() && waiting.iter().all(|hit| hit.index != index) {
            waiting.push(Hit { index, by, cell, is_in_flow: false, run_cycle: 0, is_fatal: false });
        }
    }

    /// `from` is the step that sent the process here.
    pub fn run(&mut self, at: Stamp, from: Option<Stamp>) {
        let size = self.unconfirmed.len();
        while let Some(hit) = self.unconfirmed[at.address as usize].pop() {
            let first = &mut self.first[hit.index];
            if first.is_none_or(|first| hit.by.cycle < first.by.cycle) {
                let lies_beside = |from: Stamp| {
                    Some((from.address as usize + hit.index) % size == (hit.cell as usize + from.origin.get()?) % size)
                };
                *first = Some(Hit { run_cycle: at.cycle, is_in_flow: from.and_then(lies_beside) == Some(true), ..hit });
            }
        }
    }

    pub fn death(&mut self, at: Stamp) {
        self.first.iter_mut().flatten().for_each(|hit| hit.is_fatal |= hit.run_cycle == at.cycle);
    }

    /// The earliest on any of these instructions.
    pub fn first_of(&self, indexes: impl IntoIterator<Item = usize>) -> Option<Hit> {
        indexes.into_iter().filter_map(|index| *self.first.get(index)?).min_by_key(|hit| hit.by.cycle)
    }
}
