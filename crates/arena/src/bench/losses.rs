//! Why a warrior lost, from a sample of its lost rounds.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use corelab_analysis::matchup::Opening;
use corelab_analysis::profile::Ending;
use corelab_base::{Files, Order};
use serde::Serialize;
use ts_rs::TS;

use super::Performance;
use super::loss::{Loss, Manner};
use crate::{Benchmark, Duel, Error, LostRound, Rounded, replays};

/// About how many lost rounds are replayed on a hill of 80,000 cycles or fewer.
const SAMPLE: u64 = 200;
/// A line is named for some losses only if it has this share of them.
const TELLING_SHARE: f64 = 1.0 / 3.0;

/// Who caused the losses. One that is the warrior's own doing counts as `own` if it wrote the fatal cell.
#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct Killers {
    pub own: usize,
    pub opponent: usize,
    pub nobody: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct HitLine {
    /// From 1.
    pub line: usize,
    /// In how many of the replayed rounds the opponent changed it, or a copy of it, and the warrior then ran it.
    pub rounds: usize,
}

/// Some of the losses, with something in common.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Share {
    /// How many were replayed.
    pub rounds: usize,
    /// Of all the losses, or in a row of all those of that row.
    pub percent: Rounded,
    /// What winning them would add to the score.
    pub points: Rounded,
    /// A round lost to the opponent that has most of them.
    pub example: Option<LostRound>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Cause {
    pub manner: Manner,
    pub description: &'static str,
    #[serde(flatten)]
    pub share: Share,
    /// The one that most often took the decisive blow; in a stun, the first hit; and in a loss that is its own doing,
    /// the one that threw the bomb or ran last.
    pub line: Option<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FirstHit {
    pub line: usize,
    #[serde(flatten)]
    pub share: Share,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Period {
    /// The first and the last cycle.
    pub cycles: [u32; 2],
    #[serde(flatten)]
    pub share: Share,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Losses {
    /// Each opponent's part follows its wins.
    pub losses_replayed: usize,
    /// The most often hit first.
    pub hit_lines: Vec<HitLine>,
    /// The costliest first.
    pub causes: Vec<Cause>,
    /// The costliest first.
    pub first_hits: Vec<FirstHit>,
    /// When it died, in order.
    pub deaths: Vec<Period>,
}

/// The sample, and the questions that it can answer.
pub(super) struct Inquest<'a> {
    pub benchmark: &'a Benchmark,
    performance: &'a Performance,
    files: &'a dyn Files,
    losses: Vec<Loss>,
}

impl<'a> Inquest<'a> {
    pub fn empty(benchmark: &'a Benchmark, performance: &'a Performance, files: &'a dyn Files) -> Self {
        Self { benchmark, performance, files, losses: Vec::new() }
    }

    /// `boot` is the cycle at which the warrior's boot ends when it runs alone.
    pub fn replay(&mut self, boot: Option<u32>, cancelled: &AtomicBool) -> Result<(), Error> {
        let (Benchmark { stage, terms, .. }, duels) = (self.benchmark, &self.performance.duels);
        let records: Vec<_> = duels.iter().map(Duel::record).collect();
        let sample = (SAMPLE * 80_000 / u64::from(terms.settings.cycles.max(1))).clamp(20, SAMPLE);
        let total: u64 = records.iter().map(|record| record.losses).sum();
        // Each opponent's row names a cause, so each gets some.
        let least = (sample as usize / 3 / duels.len().max(1)).max(1);
        let (mut chosen, mut earlier) = (Vec::new(), 0);
        for (opponent, (duel, record)) in duels.iter().zip(&records).enumerate() {
            let due = |losses: u64| (losses * sample / total.max(sample)) as usize;
            let part = (due(earlier + record.losses) - due(earlier)).max(least);
            earlier += record.losses;
            let rounds = duel.rounds_that_end(Ending::Loss).take(part).collect();
            chosen.push((self.benchmark.shown_game(self.performance, opponent)?, rounds));
        }
        let losses = replays::verdicts(&chosen, cancelled, |verdict, which @ (opponent, _)| {
            let weight = records[opponent].share(records[opponent].losses) / chosen[opponent].1.len() as f64;
            Some(Loss { weight, ..Loss::of(&verdict, which, &stage.first.assembly, boot)? })
        });
        self.losses = losses.into_iter().flatten().collect();
        Ok(())
    }

    /// An opponent's round, to debug.
    pub fn example(&self, round: (usize, u32), opening: Opening) -> Option<LostRound> {
        self.benchmark.replay(self.performance, round, opening, self.files).ok()
    }

    pub fn summary(&self) -> Losses {
        let all = self.select(|_| true);
        let mut first_hits: Vec<_> = grouped(&all, |loss| Some(loss.first_hit?.0))
            .map(|(line, group)| FirstHit {
                line,
                share: self.share(&group, &all, &group, |loss| loss.first_hit.map_or(loss.moment, |hit| hit.1)),
            })
            .collect();
        first_hits.order_by(|one, other| other.share.points.0.total_cmp(&one.share.points.0));
        let deaths = grouped(&all, |loss| Some(self.period(loss.death_cycle))).map(|(cycles, group)| Period {
            cycles,
            share: self.share(&group, &all, &group, |loss| Opening::Cycle(loss.death_cycle.into())),
        });
        let (causes, deaths) = (self.causes(|_| true), deaths.collect());
        Losses { losses_replayed: all.len(), hit_lines: self.hit_lines(), causes, first_hits, deaths }
    }

    /// Of the losses to some opponents, the costliest first.
    pub fn causes(&self, is_among: impl Fn(usize) -> bool) -> Vec<Cause> {
        let all = self.select(|loss| is_among(loss.opponent));
        let cause = |(manner, group): (Manner, Vec<&Loss>)| {
            let commonest = heaviest(grouped(&group, |loss| loss.line));
            let telling = commonest.filter(|(_, with_it)| weight(with_it) >= TELLING_SHARE * weight(&group));
            let (line, typical) = telling.map_or((None, group.clone()), |(line, with_it)| (Some(line), with_it));
            Cause {
                manner,
                description: manner.description(),
                share: self.share(&group, &all, &typical, |loss| loss.moment),
                line,
            }
        };
        let mut causes: Vec<_> = grouped(&all, |loss| Some(loss.manner)).map(cause).collect();
        causes.order_by(|one, other| other.share.points.0.total_cmp(&one.share.points.0));
        causes
    }

    pub fn killers(&self, opponent: usize) -> Killers {
        let mut killers = Killers::default();
        for loss in self.select(|loss| loss.opponent == opponent) {
            *match loss.manner {
                Manner::OwnBomb => &mut killers.own,
                Manner::Astray => &mut killers.nobody,
                _ => &mut killers.opponent,
            } += 1;
        }
        killers
    }

    fn select(&self, is_wanted: impl Fn(&Loss) -> bool) -> Vec<&Loss> {
        self.losses.iter().filter(|loss| is_wanted(loss)).collect()
    }

    /// Up to cycle 100, then to 1,000, and so on.
    fn period(&self, cycle: u32) -> [u32; 2] {
        let power = cycle.saturating_sub(1).max(10).ilog10();
        let first = if power == 1 { 1 } else { 10_u32.pow(power) + 1 };
        [first, 10_u32.saturating_pow(power + 1).min(self.benchmark.terms.settings.cycles)]
    }

    /// The example is one of the `typical` losses, and opens at its `moment`.
    fn share(&self, group: &[&Loss], all: &[&Loss], typical: &[&Loss], moment: impl Fn(&Loss) -> Opening) -> Share {
        let example = heaviest(grouped(typical, |loss| Some(loss.opponent)))
            .and_then(|(opponent, losses)| self.example((opponent, losses[0].round), moment(losses[0])));
        let (opponents, win) = (self.performance.duels.len() as f64, f64::from(self.benchmark.terms.points.win));
        Share {
            rounds: group.len(),
            percent: Rounded(100.0 * weight(group) / weight(all)),
            points: Rounded(100.0 * weight(group) / opponents * win),
            example,
        }
    }

    fn hit_lines(&self) -> Vec<HitLine> {
        let mut counts = BTreeMap::new();
        self.losses.iter().flat_map(|loss| &loss.hit_lines).for_each(|line| *counts.entry(*line).or_default() += 1);
        let mut lines: Vec<_> = counts.into_iter().map(|(line, rounds)| HitLine { line, rounds }).collect();
        lines.order_by_key(|hit| Reverse(hit.rounds));
        lines
    }
}

fn weight(losses: &[&Loss]) -> f64 {
    losses.iter().map(|loss| loss.weight).sum()
}

/// Of equals, the first.
fn heaviest<'a, K>(groups: impl Iterator<Item = (K, Vec<&'a Loss>)>) -> Option<(K, Vec<&'a Loss>)> {
    groups.min_by(|(_, one), (_, other)| weight(other).total_cmp(&weight(one)))
}

/// In the order of the keys.
fn grouped<'a, K: Ord>(
    losses: &[&'a Loss],
    key: impl Fn(&Loss) -> Option<K>,
) -> std::collections::btree_map::IntoIter<K, Vec<&'a Loss>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &loss in losses {
        if let Some(key) = key(loss) {
            groups.entry(key).or_default().push(loss);
        }
    }
    groups.into_iter()
}
