//! A round that can be played again and again, for an experiment.

use std::sync::atomic::{AtomicBool, Ordering};

use corelab_debug::MAX_STEPS;
use corelab_mars::{Field, Instruction, Observer, Round};

use super::Account;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// Before its first step.
    pub start: &'a Round,
    /// Of each warrior's code.
    pub lengths: &'a [usize],
    /// In order.
    pub patches: &'a [Patch],
    /// Once it is set, every answer must be thrown away.
    pub cancelled: &'a AtomicBool,
}

/// A value that was set by hand in the debugger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub step: u64,
    /// Each warrior's count then, which says when it is due in a replay without the others.
    pub cycles: Vec<u64>,
    pub setting: Setting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Cell(u32, Instruction),
    Field(u32, Field, u32),
    Pspace { warrior: usize, index: u32, value: u32 },
}

impl Setting {
    /// Returns the cell of core that it set, and whether all of that.
    pub(crate) fn apply(self, round: &mut Round) -> Option<(usize, bool)> {
        match self {
            Self::Cell(address, instruction) => {
                round.set_cell(address, instruction);
                Some((address as usize, true))
            }
            Self::Field(address, field, value) => {
                let mut cell = round.cell(address);
                *if field == Field::A { &mut cell.a.value } else { &mut cell.b.value } = value;
                round.set_cell(address, cell);
                Some((address as usize, false))
            }
            Self::Pspace { warrior, index, value } => {
                round.set_pspace(warrior, index, value);
                None
            }
        }
    }
}

/// An observer of a replay.
pub(super) trait Onlooker: Observer {
    fn see_edit(&mut self, _cell: usize, _is_whole: bool) {}
}

impl Onlooker for () {}

impl Onlooker for Account {
    fn see_edit(&mut self, cell: usize, is_whole: bool) {
        self.lineage.note_edit(cell, is_whole);
    }
}

impl Scene<'_> {
    /// What happens to a warrior in the whole round, or in as much of it as a debugger follows, and the last state.
    pub fn account(&self, subject: usize) -> (Account, Round) {
        self.account_until(subject, MAX_STEPS)
    }

    pub(crate) fn account_until(&self, subject: usize, step: u64) -> (Account, Round) {
        let addresses = (0..self.lengths.len()).map(|warrior| self.start.load_address(warrior));
        let code: Vec<_> = addresses.zip(self.lengths.iter().copied()).collect();
        let mut account = Account::new(self.start.settings(), &code, subject);
        let mut round = self.first_state(&mut account);
        self.play(&mut round, &mut account, step);
        (account, round)
    }

    pub(super) fn first_state(&self, onlooker: &mut impl Onlooker) -> Round {
        let mut round = self.start.clone();
        self.patch(&mut round, onlooker);
        round
    }

    /// Until so many steps have run, or the round is over.
    pub(super) fn play(&self, round: &mut Round, onlooker: &mut impl Onlooker, step: u64) {
        while round.steps() < step && !self.cancelled.load(Ordering::Relaxed) && round.step(onlooker) {
            if !self.patches.is_empty() {
                self.patch(round, onlooker);
            }
        }
    }

    fn patch(&self, round: &mut Round, onlooker: &mut impl Onlooker) {
        let (step, later) = (round.steps(), self.patches.partition_point(|patch| patch.step < round.steps()));
        for patch in self.patches[later..].iter().take_while(|patch| patch.step == step) {
            patch.setting.apply(round).into_iter().for_each(|(cell, is_whole)| onlooker.see_edit(cell, is_whole));
        }
    }

    /// Stops the others, and plays on until no patch is to come.
    pub(super) fn leave_alone(&self, round: &mut Round, subject: usize, last_cycle: u64) {
        let later = &self.patches[self.patches.partition_point(|patch| patch.step <= round.steps())..];
        round.stop_all_but(subject, last_cycle);
        for patch in later {
            while round.cycles(subject) < patch.cycles[subject] && round.step(&mut ()) {}
            patch.setting.apply(round);
        }
    }
}
