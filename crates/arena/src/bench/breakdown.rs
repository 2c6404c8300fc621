//! A score taken apart: by the opponents' main strategy, and by how far apart the warriors start.

use std::collections::BTreeMap;

use corelab_redcode::matchup::Opening;
use corelab_redcode::profile::Strategy;
use corelab_source::Files;
use serde::Serialize;

use super::losses::Inquest;
use super::{Bench, Cause, Played};
use crate::estimate::Sample;
use crate::{Benchmark, LostRound, Points, Record, Rounded};

const DISTANCE_BANDS: u32 = 12;

/// The opponents with one main strategy, or with none.
#[derive(Clone, Debug, Serialize)]
pub struct Group {
    pub strategy: Option<Strategy>,
    pub opponents: usize,
    #[serde(flatten)]
    pub record: Record,
    pub score: Rounded,
    pub interval: [Rounded; 2],
    pub old_score: Option<Rounded>,
    /// The costliest of its losses to them.
    pub cause: Option<Cause>,
    /// The first tie with the one that it ties most.
    pub tied_round: Option<LostRound>,
    /// Its name, if there is just one.
    #[serde(skip)]
    pub(super) sole_opponent: Option<String>,
}

/// The rounds in which the opponent was loaded within these addresses.
#[derive(Clone, Debug, Serialize)]
pub struct Band {
    pub distances: [u32; 2],
    #[serde(flatten)]
    pub record: Record,
    pub score: Rounded,
    pub example: Option<LostRound>,
}

#[derive(Default)]
struct Tally {
    record: Record,
    old: Option<Record>,
    sample: Sample,
    /// The opponent and the round.
    first_loss: Option<(usize, u32)>,
}

pub(super) struct Breakdown {
    /// By opponent.
    strategies: Vec<Option<Strategy>>,
    groups: BTreeMap<Option<Strategy>, Tally>,
    bands: BTreeMap<[u32; 2], Tally>,
    /// The least and the greatest.
    distances: [u32; 2],
    points: Points,
}

impl Breakdown {
    pub fn new(benchmark: &Benchmark, strategies: &[Vec<Strategy>]) -> Self {
        let settings = benchmark.terms.settings;
        Self {
            strategies: strategies.iter().map(|shown| shown.first().copied()).collect(),
            groups: BTreeMap::new(),
            bands: BTreeMap::new(),
            distances: [settings.min_distance, settings.core_size - settings.min_distance],
            points: benchmark.terms.points,
        }
    }

    pub fn add(&mut self, &Played { number, distance, new, old }: &Played<'_>) {
        let [least, greatest] = self.distances;
        let width = (greatest - least + 1).div_ceil(DISTANCE_BANDS);
        let start = distance - (distance - least) % width;
        let band = self.bands.entry([start, greatest.min(start + width - 1)]).or_default();
        let mut points = BTreeMap::<_, u64>::new();
        for (opponent, (record, strategy)) in new.iter().zip(&self.strategies).enumerate() {
            band.record += *record;
            band.first_loss = band.first_loss.or((record.losses > 0).then_some((opponent, number)));
            let group = self.groups.entry(*strategy).or_default();
            group.record += *record;
            old.get(opponent).into_iter().for_each(|old| *group.old.get_or_insert_default() += *old);
            *points.entry(strategy).or_default() += record.points(self.points);
        }
        for (group, points) in self.groups.values_mut().zip(points.into_values()) {
            group.sample.add(points as i64);
        }
    }

    /// The lowest score first.
    pub fn groups(&self, benchmark: &Benchmark, bench: &Bench, inquest: &Inquest<'_>, files: &dyn Files) -> Vec<Group> {
        let group = |(strategy, tally): (&Option<Strategy>, &Tally)| {
            let is_among = |opponent: usize| self.strategies[opponent] == *strategy;
            let members: Vec<_> = (0..self.strategies.len()).filter(|opponent| is_among(*opponent)).collect();
            let (opponents, rows) = (members.len(), &bench.new.rows);
            let estimate = tally.sample.estimate(opponents, 0.0, self.points).exact_if(bench.is_exact);
            let most_tied = members.iter().copied().rev().max_by_key(|opponent| rows[*opponent].record.ties);
            Group {
                strategy: *strategy,
                opponents,
                record: tally.record,
                score: Rounded(estimate.value),
                interval: estimate.interval(),
                old_score: tally.old.map(|old| Rounded(old.score(self.points))),
                cause: inquest.causes(is_among).into_iter().next(),
                tied_round: most_tied.and_then(|opponent| {
                    benchmark.replay(opponent, rows[opponent].first_tie?, Opening::Start, files).ok()
                }),
                sole_opponent: (opponents == 1).then(|| benchmark.lineup.entrants[members[0]].name.clone()),
            }
        };
        let mut groups: Vec<_> = self.groups.iter().map(group).collect();
        groups.sort_by(|one, other| one.score.0.total_cmp(&other.score.0));
        groups
    }

    pub fn bands(&self, benchmark: &Benchmark, files: &dyn Files) -> Vec<Band> {
        let replay = |(opponent, round)| benchmark.replay(opponent, round, Opening::Start, files).ok();
        let band = |(distances, tally): (&[u32; 2], &Tally)| Band {
            distances: *distances,
            record: tally.record,
            score: Rounded(tally.record.score(self.points)),
            example: tally.first_loss.and_then(replay),
        };
        self.bands.iter().map(band).collect()
    }
}
