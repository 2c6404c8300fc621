//! What happens to the first warrior of a duel, in one observed round.

use std::sync::atomic::{AtomicBool, Ordering};

use corelab_mars::lineage::{Lineage, changes_kind};
use corelab_mars::{DeathCause, Instruction, Match, Observer, Write};
use rayon::prelude::*;

/// Cycles are those of the first warrior, and instructions count from its first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    /// Which of the duels.
    pub duel: usize,
    pub round: u32,
    /// By instruction.
    pub fates: Vec<Fate>,
    /// By how much they change: more than the numbers, and just those.
    first_hits: [Option<Hit>; 2],
    /// Processes that it started by running the opponent's SPL.
    pub stunned_spawns: u32,
    pub death: Option<Death>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fate {
    pub executed: u64,
    /// It ran after the opponent had changed it in any way.
    pub ran_hit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hit {
    pub cycle: u32,
    pub instruction: u16,
}

/// Of the last process. The warriors are 0 and 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Death {
    pub cycle: u32,
    /// Who last wrote any part of the cell.
    pub last_writer: Option<u8>,
    /// Who last replaced all of it, and with which instruction of the two warriors' code.
    pub thrower: Option<(u8, Option<usize>)>,
    pub is_on_a_dat: bool,
}

impl Account {
    /// The opponent's first write to a line that the warrior then ran, there or in a copy. One that only changes numbers is
    /// often harmless, so it counts only where there is no other.
    pub fn first_damaging_hit(&self) -> Option<Hit> {
        self.first_hits[0].or(self.first_hits[1])
    }
}

/// Observes some rounds of each duel, on rayon's pool. Their numbers rise from 1. A cancelled run returns fewer.
pub(crate) fn observe(duels: &[(Match, Vec<u32>)], cancelled: &AtomicBool) -> Vec<Account> {
    const CYCLES_A_PART: u32 = 800_000;
    let parts = duels.iter().enumerate().flat_map(|(duel, (game, numbers))| {
        // Small parts keep all threads busy, but with P-space each part must play the match from its start.
        let rounds =
            if game.uses_pspace() { usize::MAX } else { (CYCLES_A_PART / game.settings().cycles).max(1) as usize };
        numbers.chunks(rounds).map(move |part| (duel, game, part))
    });
    let parts: Vec<_> = parts.collect();
    parts
        .into_par_iter()
        .with_max_len(1)
        .flat_map_iter(|(duel, game, part)| replay(duel, game, part, cancelled))
        .collect()
}

fn replay(duel: usize, game: &Match, numbers: &[u32], cancelled: &AtomicBool) -> Vec<Account> {
    let (mut rounds, mut played) = (game.rounds().abandoned_by(cancelled), 0);
    let (size, lengths) = (game.settings().core_size as usize, [0, 1].map(|side| game.warriors()[side].code.len()));
    let observe = |&round: &u32| {
        rounds.pass_over((round - 1 - played).into());
        played = round;
        let mut witness = Witness {
            lineage: Lineage::of_code_at(size, rounds.upcoming_addresses().into_iter().zip(lengths)),
            hits: vec![[None; 2]; size],
            cycle: 0,
            account: Account { duel, round, fates: vec![Fate::default(); lengths[0]], ..Account::default() },
        };
        rounds.play_observed(&mut witness);
        witness.account
    };
    numbers.iter().map(observe).take_while(|_| !cancelled.load(Ordering::Relaxed)).collect()
}

struct Witness {
    lineage: Lineage,
    /// By cell, as [`Account::first_hits`]: those that it bears, or that the cell it was copied from bore.
    hits: Vec<[Option<Hit>; 2]>,
    cycle: u32,
    account: Account,
}

// Each instruction word has its own copy of the engine's step, and inlining these in all would slow the build.
impl Observer for Witness {
    #[inline]
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        self.lineage.execute(warrior, address, instruction);
        if warrior != 0 {
            return;
        }
        let (at, record) = self.lineage.running();
        self.cycle = at.cycle;
        if let Some(fate) = at.origin.get().and_then(|index| self.account.fates.get_mut(index)) {
            fate.executed += 1;
        }
        if let Some(index) = record.held.get().filter(|_| record.is_hit) {
            self.account.fates[index].ran_hit = true;
            for (first, hit) in self.account.first_hits.iter_mut().zip(self.hits[address as usize]) {
                *first = first.iter().copied().chain(hit).min();
            }
        }
    }

    #[inline(never)]
    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        let cell = address as usize;
        if let (0, Write::Copy { from }) = (warrior, how) {
            self.hits[cell] = self.hits[from as usize];
        } else if let Some(index) = self.lineage.cells()[cell].held.get().filter(|_| warrior != 0 && before != after) {
            let hit = Hit { cycle: self.cycle, instruction: index as u16 };
            self.hits[cell][usize::from(!changes_kind(before, after))].get_or_insert(hit);
        }
        self.lineage.write(warrior, address, how, before, after);
    }

    #[inline(never)]
    fn spawn(&mut self, warrior: usize, _: u32) {
        let is_foreign = self.lineage.running().0.origin.get().is_some_and(|index| index >= self.account.fates.len());
        self.account.stunned_spawns += u32::from(warrior == 0 && is_foreign);
    }

    #[inline(never)]
    fn death(&mut self, warrior: usize, _: u32, cause: DeathCause, processes_left: usize) {
        if (warrior, processes_left) == (0, 0) {
            let (at, record) = self.lineage.running();
            self.account.death = Some(Death {
                cycle: at.cycle,
                last_writer: record.written.is_step().then_some(record.written.warrior),
                thrower: record.placed.is_step().then(|| (record.placed.warrior, record.placed.origin.get())),
                is_on_a_dat: cause == DeathCause::Dat,
            });
        }
    }
}
