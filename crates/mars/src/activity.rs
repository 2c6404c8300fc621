use std::ops::AddAssign;

use crate::{Instruction, Match, Observer, Write};

/// What one warrior did, summed over rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Activity {
    pub processes_spawned: u64,
    /// Cells that it ran, read or wrote, each counted once a round.
    pub cells_touched: u64,
    /// Cells that it wrote, each counted once a round.
    pub cells_written: u64,
    /// Its turns, up to its death or the end of the round.
    pub cycles_survived: u64,
}

impl AddAssign for Activity {
    fn add_assign(&mut self, other: Self) {
        self.processes_spawned += other.processes_spawned;
        self.cells_touched += other.cells_touched;
        self.cells_written += other.cells_written;
        self.cycles_survived += other.cycles_survived;
    }
}

/// An [`Observer`] that measures each warrior's [`Activity`].
#[derive(Clone, Debug)]
pub struct ActivityCounter {
    totals: Vec<Activity>,
    /// For each cell, one bit a warrior.
    touched: Vec<u64>,
    written: Vec<u64>,
}

impl ActivityCounter {
    pub fn new(game: &Match) -> Self {
        let cells = vec![0; game.settings().core_size as usize];
        Self { totals: vec![Activity::default(); game.warriors().len()], touched: cells.clone(), written: cells }
    }

    /// Lets every cell count again. Call it between rounds.
    pub fn next_round(&mut self) {
        self.touched.fill(0);
        self.written.fill(0);
    }

    /// In the order of the match's warriors.
    pub fn totals(&self) -> &[Activity] {
        &self.totals
    }
}

/// Sets the warrior's bit, and returns 1 if it was clear.
fn mark(bits: &mut u64, warrior: usize) -> u64 {
    let is_new = !*bits >> warrior & 1;
    *bits |= 1 << warrior;
    is_new
}

impl Observer for ActivityCounter {
    fn execute(&mut self, warrior: usize, address: u32, _: Instruction) {
        self.totals[warrior].cycles_survived += 1;
        self.read(warrior, address);
    }

    fn read(&mut self, warrior: usize, address: u32) {
        self.totals[warrior].cells_touched += mark(&mut self.touched[address as usize], warrior);
    }

    fn write(&mut self, warrior: usize, address: u32, _: Write, _: Instruction, _: Instruction) {
        self.totals[warrior].cells_written += mark(&mut self.written[address as usize], warrior);
        self.read(warrior, address);
    }

    fn spawn(&mut self, warrior: usize, _: u32) {
        self.totals[warrior].processes_spawned += 1;
    }
}
