//! Why a warrior lost, from a sample of its lost rounds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::AtomicBool;

use corelab_redcode::matchup::Opening;
use corelab_source::Files;
use serde::Serialize;

use super::Performance;
use crate::witness::{self, Account, Death};
use crate::{Benchmark, Error, LostRound, Rounded};

/// About how many lost rounds are replayed on a hill of 80,000 cycles or fewer.
pub(super) const SAMPLE: u64 = 200;
/// Fewer processes, started by the opponent's SPL, hardly slow a warrior.
const STUNNING_SPAWNS: u32 = 20;

/// A loss has the first of these that fits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Manner {
    BeforeBoot,
    Stunned,
    OwnBomb,
    Bombed,
    Astray,
}

impl Manner {
    pub fn description(self) -> &'static str {
        match self {
            Self::BeforeBoot => "hit before its boot ends",
            Self::Stunned => "stunned, then killed",
            Self::OwnBomb => "killed by its own bomb",
            Self::Bombed => "killed by their bomb",
            Self::Astray => "ran astray, onto no bomb",
        }
    }
}

/// Who last wrote the cell on which the last process died.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Killers {
    pub own: usize,
    pub opponent: usize,
    pub nobody: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct HitLine {
    /// From 1.
    pub line: usize,
    /// In how many of the replayed rounds the opponent changed it, or a copy of it, and the warrior then ran it.
    pub rounds: usize,
}

/// Some of the losses, with something in common.
#[derive(Clone, Debug, Serialize)]
pub struct Share {
    /// How many were replayed.
    pub rounds: usize,
    /// Of all the losses.
    pub percent: Rounded,
    /// What winning them would add to the score.
    pub points: Rounded,
    /// A round lost to the opponent that has most of them.
    pub example: Option<LostRound>,
    /// That opponent has clearly more of them than any other.
    #[serde(skip)]
    pub has_main_opponent: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Cause {
    pub manner: Manner,
    pub description: &'static str,
    #[serde(flatten)]
    pub share: Share,
    /// The line that threw the bomb, if it was its own, or else that took the first damaging hit, in most of them.
    pub line: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FirstHit {
    pub line: usize,
    #[serde(flatten)]
    pub share: Share,
}

#[derive(Clone, Debug, Serialize)]
pub struct Period {
    /// The first and the last cycle.
    pub cycles: [u32; 2],
    #[serde(flatten)]
    pub share: Share,
}

#[derive(Clone, Debug, Default, Serialize)]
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
    /// By opponent.
    #[serde(skip)]
    pub killers: Vec<Killers>,
}

struct Loss {
    account: Account,
    death: Death,
    /// How many of the rounds that were lost to its opponent it stands for.
    weight: f64,
}

pub(super) struct Inquest<'a> {
    pub benchmark: &'a Benchmark,
    pub performance: &'a Performance,
    /// The cycle at which the warrior's boot ends when it runs alone.
    pub boot: Option<u32>,
    pub files: &'a dyn Files,
}

impl Inquest<'_> {
    pub fn hold(&self, cancelled: &AtomicBool) -> Result<Losses, Error> {
        let losses = self.replay(cancelled)?;
        let first_hit = |loss: &Loss| self.line_of(loss.account.first_damaging_hit()?.instruction.into());
        let at_death: fn(&Loss) -> u32 = |loss| loss.death.cycle;
        let at_hit: fn(&Loss) -> u32 = |loss| loss.account.first_damaging_hit().map_or(0, |hit| hit.cycle);
        let mut causes: Vec<_> = grouped(&losses, |loss| Some(self.manner(loss)))
            .map(|(manner, group)| {
                let thrower = |loss: &Loss| self.line_of(loss.death.thrower?.1?);
                let lines = grouped(group.iter().copied(), |loss| {
                    if manner == Manner::OwnBomb { thrower(loss) } else { first_hit(loss) }
                });
                let line = lines.into_iter().find(|(_, with_it)| 2 * with_it.len() > group.len()).map(|(line, _)| line);
                let moment = if matches!(manner, Manner::BeforeBoot | Manner::Stunned) { at_hit } else { at_death };
                Cause { manner, description: manner.description(), share: self.share(&group, &losses, moment), line }
            })
            .collect();
        causes.sort_by(|one, other| other.share.points.0.total_cmp(&one.share.points.0));
        let mut first_hits: Vec<_> = grouped(&losses, first_hit)
            .map(|(line, group)| FirstHit { line, share: self.share(&group, &losses, at_hit) })
            .collect();
        first_hits.sort_by(|one, other| other.share.points.0.total_cmp(&one.share.points.0));
        let deaths = grouped(&losses, |loss| Some(self.period(loss.death.cycle)))
            .map(|(cycles, group)| Period { cycles, share: self.share(&group, &losses, at_death) });
        let mut killers = vec![Killers::default(); self.performance.rows.len()];
        for Loss { account, death, .. } in &losses {
            let Killers { own, opponent, nobody } = &mut killers[account.duel];
            *death.last_writer.map_or(nobody, |writer| if writer == 0 { own } else { opponent }) += 1;
        }
        let (losses_replayed, hit_lines, deaths) = (losses.len(), self.hit_lines(&losses), deaths.collect());
        Ok(Losses { losses_replayed, hit_lines, causes, first_hits, deaths, killers })
    }

    fn replay(&self, cancelled: &AtomicBool) -> Result<Vec<Loss>, Error> {
        let (Benchmark { stage, terms, lineup, .. }, rows) = (self.benchmark, &self.performance.rows);
        let sample = (SAMPLE * 80_000 / u64::from(terms.settings.cycles.max(1))).clamp(20, SAMPLE);
        let total: u64 = rows.iter().map(|row| row.record.losses).sum();
        let (mut duels, mut earlier) = (Vec::new(), 0);
        for (row, opponent) in rows.iter().zip(&lineup.entrants) {
            let due = |losses: u64| (losses * sample / total.max(sample)) as usize;
            let part = (due(earlier + row.record.losses) - due(earlier)).min(row.lost_rounds.len());
            earlier += row.record.losses;
            duels.push((terms.duel(&stage.first.warrior, &opponent.warrior)?, row.lost_rounds[..part].to_vec()));
        }
        let loss = |account: Account| {
            let weight = rows[account.duel].record.losses as f64 / duels[account.duel].1.len() as f64;
            Some(Loss { death: account.death?, account, weight })
        };
        Ok(witness::observe(&duels, cancelled).into_iter().filter_map(loss).collect())
    }

    fn line_of(&self, index: usize) -> Option<usize> {
        self.benchmark.stage.first.assembly.line_of(index)
    }

    fn manner(&self, Loss { account, death, .. }: &Loss) -> Manner {
        let stunning = STUNNING_SPAWNS.min(self.benchmark.terms.settings.max_processes.div_ceil(2));
        match death.thrower.filter(|_| death.is_on_a_dat) {
            _ if self.boot.zip(account.first_damaging_hit()).is_some_and(|(boot, hit)| hit.cycle < boot) => {
                Manner::BeforeBoot
            }
            _ if account.stunned_spawns >= stunning => Manner::Stunned,
            Some((0, _)) => Manner::OwnBomb,
            Some(_) => Manner::Bombed,
            None => Manner::Astray,
        }
    }

    /// Up to cycle 100, then to 1,000, and so on.
    fn period(&self, cycle: u32) -> [u32; 2] {
        let power = cycle.saturating_sub(1).max(10).ilog10();
        let first = if power == 1 { 1 } else { 10_u32.pow(power) + 1 };
        [first, 10_u32.saturating_pow(power + 1).min(self.benchmark.terms.settings.cycles)]
    }

    /// The example opens at the cycle that `moment` gives.
    fn share(&self, group: &[&Loss], all: &[Loss], moment: impl Fn(&Loss) -> u32) -> Share {
        let part = group.iter().map(|loss| loss.weight).sum::<f64>() / all.iter().map(|loss| loss.weight).sum::<f64>();
        let records = || self.performance.rows.iter().map(|row| row.record);
        let lost = records().map(|record| record.losses).sum::<u64>() as f64
            / records().map(|record| record.rounds()).sum::<u64>() as f64;
        let mut by_opponent: Vec<_> = grouped(group.iter().copied(), |loss| Some(loss.account.duel)).collect();
        by_opponent.sort_by_key(|(_, losses)| Reverse(losses.len()));
        let has_main_opponent = by_opponent.get(1).is_none_or(|(_, next)| 4 * by_opponent[0].1.len() > 5 * next.len());
        let example = by_opponent.into_iter().next().and_then(|(opponent, losses)| {
            let opening = Opening::Cycle(moment(losses[0]).into());
            self.benchmark.replay(opponent, losses[0].account.round, opening, self.files).ok()
        });
        let points = part * lost * 100.0 * f64::from(self.benchmark.terms.points.win);
        Share {
            rounds: group.len(),
            percent: Rounded(100.0 * part),
            points: Rounded(points),
            example,
            has_main_opponent,
        }
    }

    fn hit_lines(&self, losses: &[Loss]) -> Vec<HitLine> {
        let mut counts = BTreeMap::new();
        for Loss { account, .. } in losses {
            let hit = (0..account.fates.len()).filter(|index| account.fates[*index].ran_hit);
            for line in hit.filter_map(|index| self.line_of(index)).collect::<BTreeSet<_>>() {
                *counts.entry(line).or_default() += 1;
            }
        }
        let mut lines: Vec<_> = counts.into_iter().map(|(line, rounds)| HitLine { line, rounds }).collect();
        lines.sort_by_key(|hit| Reverse(hit.rounds));
        lines
    }
}

/// In the order of the keys.
fn grouped<'a, K: Ord>(
    losses: impl IntoIterator<Item = &'a Loss>,
    key: impl Fn(&Loss) -> Option<K>,
) -> std::collections::btree_map::IntoIter<K, Vec<&'a Loss>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for loss in losses {
        if let Some(key) = key(loss) {
            groups.entry(key).or_default().push(loss);
        }
    }
    groups.into_iter()
}
