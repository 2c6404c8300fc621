//! Which of a warrior's lines its opponents hit in the rounds that it lost.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};

use corelab_mars::lineage::Lineage;
use corelab_mars::{Instruction, Match, Observer, Write};
use corelab_redcode::Assembly;
use rayon::prelude::*;

use crate::bench::Performance;
use crate::{Entrant, Error, Terms};

/// Replaying is slow, so at most about this many lost rounds are.
const SAMPLE: u64 = 100;

#[derive(Clone, Debug, Default)]
pub struct Losses {
    /// How many lost rounds were replayed. Each opponent's share follows its wins.
    pub replayed: usize,
    /// The most often hit first.
    pub lines: Vec<HitLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct HitLine {
    /// From 1.
    pub line: usize,
    /// In how many of the replayed rounds the opponent changed it, or a copy of it, and the warrior then ran it.
    pub rounds: usize,
}

/// `performance` is that of `assembly`'s warrior against `opponents` under `terms`.
pub fn study(
    assembly: &Assembly,
    performance: &Performance,
    opponents: &[Entrant],
    terms: &Terms,
    cancelled: &AtomicBool,
) -> Result<Losses, Error> {
    let Some(warrior) = assembly.warrior() else { return Ok(Losses::default()) };
    let total: u64 = performance.rows.iter().map(|row| row.record.losses).sum();
    let (mut replays, mut earlier) = (Vec::new(), 0);
    for (row, opponent) in performance.rows.iter().zip(opponents) {
        let due = |losses: u64| (losses * SAMPLE / total.max(SAMPLE)) as usize;
        let share = (due(earlier + row.record.losses) - due(earlier)).min(row.lost_rounds.len());
        earlier += row.record.losses;
        replays.push((terms.duel(warrior, &opponent.warrior)?, &row.lost_rounds[..share]));
    }
    let parts: Vec<_> = replays
        .iter()
        .flat_map(|(game, numbers)| numbers.chunks(part_size(game)).map(move |part| (game, part)))
        .collect();
    let hits: Vec<_> =
        parts.par_iter().with_max_len(1).flat_map_iter(|(game, numbers)| replay(game, numbers, cancelled)).collect();

    let mut counts = BTreeMap::new();
    for indexes in &hits {
        for line in indexes.iter().filter_map(|&index| assembly.line_of(index)).collect::<BTreeSet<_>>() {
            *counts.entry(line).or_default() += 1;
        }
    }
    let mut lines: Vec<_> = counts.into_iter().map(|(line, rounds)| HitLine { line, rounds }).collect();
    lines.sort_by_key(|hit| Reverse(hit.rounds));
    Ok(Losses { replayed: hits.len(), lines })
}

/// Small parts keep all threads busy, but with P-space each part must play the match from its start.
fn part_size(game: &Match) -> usize {
    if game.uses_pspace() { usize::MAX } else { 3 }
}

/// For each round, the indexes of the first warrior's instructions that it ran after they were hit.
fn replay(game: &Match, numbers: &[u32], cancelled: &AtomicBool) -> Vec<Vec<usize>> {
    let (mut rounds, mut played) = (game.rounds().abandoned_by(cancelled), 0);
    let length = game.warriors()[0].code.len();
    let numbers = numbers.iter();
    let observe = |&number: &u32| {
        rounds.pass_over((number - 1 - played).into());
        played = number;
        let lineage = Lineage::new(&rounds.upcoming(), game.warriors().iter().map(|warrior| warrior.code.len()));
        let mut tracker = Tracker { lineage, ran_hit: vec![false; length] };
        rounds.observe(&mut tracker);
        (0..length).filter(|&index| tracker.ran_hit[index]).collect()
    };
    numbers.map(observe).take_while(|_| !cancelled.load(Ordering::Relaxed)).collect()
}

struct Tracker {
    lineage: Lineage,
    ran_hit: Vec<bool>,
}

impl Observer for Tracker {
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        self.lineage.execute(warrior, address, instruction);
        let (_, record) = self.lineage.running();
        if let Some(index) = record.held.get().filter(|_| warrior == 0 && record.is_hit) {
            self.ran_hit[index] = true;
        }
    }

    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        self.lineage.write(warrior, address, how, before, after);
    }
}
