//! A score taken apart: by the opponents' main strategy, and by how far apart the warriors start.

use std::collections::BTreeMap;

use corelab_analysis::matchup::Opening;
use corelab_analysis::profile::{Ending, Strategy};
use corelab_base::Order;
use serde::Serialize;
use ts_rs::TS;

use super::losses::Inquest;
use super::{Bench, Cause};
use crate::{Error, LostRound, Percentages, Record, Rounded};

const DISTANCE_BANDS: u32 = 12;

/// The opponents with one main strategy, or with none.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "StrategyScore")]
pub struct Group {
    pub strategy: Option<Strategy>,
    pub opponents: usize,
    #[serde(flatten)]
    pub record: Record,
    pub percentages: Percentages,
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
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "DistanceBand")]
pub struct Band {
    pub distances: [u32; 2],
    #[serde(flatten)]
    pub record: Record,
    pub percentages: Percentages,
    pub score: Rounded,
    pub example: Option<LostRound>,
}

#[derive(Clone, Default)]
struct Tally {
    record: Record,
    /// Its wins, losses and ties, with each opponent counting alike.
    weights: [f64; 3],
    /// The round and the opponent.
    first_loss: Option<(u32, usize)>,
}

/// The lowest score first. `strategies` are by opponent.
pub(super) fn groups(bench: &Bench, strategies: &[Vec<Strategy>], inquest: &Inquest<'_>) -> Vec<Group> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    strategies
        .iter()
        .enumerate()
        .for_each(|(opponent, shown)| kinds.entry(shown.first().copied()).or_default().push(opponent));
    let group = |(strategy, members): (Option<Strategy>, Vec<usize>)| {
        let (duels, estimate) = (&bench.new.duels, bench.new.score_against(&members));
        let records: Vec<_> = members.iter().map(|opponent| duels[*opponent].record()).collect();
        let ties = members.iter().zip(&records).map(|(opponent, record)| (*opponent, record.share(record.ties)));
        let most_tied = ties.rev().max_by(|(_, one), (_, other)| one.total_cmp(other));
        Group {
            strategy,
            opponents: members.len(),
            record: records.iter().copied().sum(),
            score: Rounded(estimate.value),
            interval: estimate.interval(),
            old_score: bench.old.as_ref().map(|old| Rounded(old.score_against(&members).value)),
            cause: inquest.causes(|opponent| members.contains(&opponent)).into_iter().next(),
            tied_round: most_tied.and_then(|(opponent, _)| {
                inquest.example((opponent, duels[opponent].rounds_that_end(Ending::Tie).next()?), Opening::Cause)
            }),
            sole_opponent: (members.len() == 1).then(|| inquest.benchmark.lineup.entrants[members[0]].name.clone()),
            percentages: Percentages::of(&records),
        }
    };
    let mut groups: Vec<_> = kinds.into_iter().map(group).collect();
    groups.order_by(|one, other| one.score.without_noise().total_cmp(&other.score.without_noise()));
    groups
}

pub(super) fn bands(bench: &Bench, inquest: &Inquest<'_>) -> Result<Vec<Band>, Error> {
    let (settings, worth) = (bench.new.terms.settings, bench.new.terms.points);
    let [least, greatest] = [settings.min_distance, settings.core_size - settings.min_distance];
    let width = (greatest - least + 1).div_ceil(DISTANCE_BANDS);
    let mut tallies = vec![Tally::default(); DISTANCE_BANDS as usize];
    for (opponent, duel) in bench.new.duels.iter().enumerate() {
        let (weight, shown) = (1.0 / duel.record().rounds() as f64, duel.shown_match());
        for (index, endings) in duel.counted().iter().enumerate() {
            let distances = inquest.benchmark.pair(opponent, duel.key).game(index as u32)?.distances();
            for ((round, ending), distance) in (1..).zip(endings).zip(distances) {
                let tally = &mut tallies[((distance - least) / width) as usize];
                let record = Record::of(*ending);
                tally.record += record;
                for (total, rounds) in tally.weights.iter_mut().zip([record.wins, record.losses, record.ties]) {
                    *total += weight * rounds as f64;
                }
                if *ending == Ending::Loss && index == shown {
                    tally.first_loss = tally.first_loss.into_iter().chain([(round, opponent)]).min();
                }
            }
        }
    }
    let band = |(start, tally): (u32, Tally)| Band {
        distances: [start, greatest.min(start + width - 1)],
        record: tally.record,
        percentages: Percentages::from_weights(tally.weights),
        score: Rounded(Percentages::from_weights(tally.weights).score(worth)),
        example: tally.first_loss.and_then(|(round, opponent)| inquest.example((opponent, round), Opening::Cause)),
    };
    let starts = (least..).step_by(width as usize);
    Ok(starts.zip(tallies).filter(|(_, tally)| tally.record.rounds() > 0).map(band).collect())
}
