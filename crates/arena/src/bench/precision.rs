//! Where further rounds narrow a score's interval most for their cost.

use super::Bench;
use crate::pair::Pair;

/// An opponent counts as having played so many more rounds like the average one. Otherwise a few rounds that happened
/// to be equal would get it no more, and their luck would stay in the score.
const AVERAGE_ROUNDS: f64 = 16.0;
/// One stage cuts the variance to no less than this share, since the figures that it plans with are rough.
const BOLDEST_CUT: f64 = 0.2;
/// It aims a little beyond the goal, or the last stages would each get only part of the way.
const OVERSHOOT: f64 = 0.96;

/// What is known of the rounds against one opponent. A length counts matches where P-space is read, and otherwise rounds.
struct Prospect {
    length: u32,
    greatest: u32,
    /// The variance at length N is this times (1/N - 1/`exact`).
    variance: f64,
    exact: f64,
    /// Of a round, and how many make one more in length.
    cost: f64,
    rounds: f64,
}

/// How long each pair should now be, given the present `lengths`. They stay once the score, and any change from the old
/// version, is within `precision`, or nothing more can be played. `pairs` are those of the new version and then the old.
pub(super) fn next_lengths(bench: &Bench, pairs: &[Pair<'_>], lengths: &[u32], precision: f64) -> Vec<u32> {
    let margin = bench.change().into_iter().chain([bench.new.score()]).map(|it| it.margin()).fold(0.0, f64::max);
    if margin <= precision {
        return lengths.into();
    }
    let cut = ((precision / margin).powi(2) * OVERSHOOT).max(BOLDEST_CUT);
    if bench.new.terms.placements.seed().is_some() {
        // Their rounds are observed together, so all need equally many.
        return pairs
            .iter()
            .zip(lengths)
            .map(|(pair, length)| pair.greatest_length().min((f64::from(*length) / cut).ceil() as u32))
            .collect();
    }
    let mut prospects: Vec<_> =
        (0..pairs.len()).map(|index| Prospect::of(bench, pairs, index, lengths[index])).collect();
    temper(&mut prospects);
    let variance =
        |lengths: &[u32]| -> f64 { prospects.iter().zip(lengths).map(|(it, length)| it.variance_at(*length)).sum() };
    let goal = variance(lengths) * cut;
    let (mut planned, mut scale) = (lengths.to_vec(), 1.0);
    while variance(&planned) > goal && scale < f64::MAX {
        scale *= 1.02;
        planned = prospects.iter().map(|prospect| prospect.length_at(scale)).collect();
    }
    planned
}

fn temper(prospects: &mut [Prospect]) {
    let mean = |of: fn(&Prospect) -> f64| prospects.iter().map(of).sum::<f64>() / prospects.len() as f64;
    let (variance, cost) = (mean(|prospect| prospect.variance * prospect.rounds), mean(|prospect| prospect.cost));
    for prospect in prospects {
        let share = AVERAGE_ROUNDS / (AVERAGE_ROUNDS + f64::from(prospect.length) * prospect.rounds);
        prospect.variance += share * (variance / prospect.rounds - prospect.variance);
        prospect.cost += share * (cost - prospect.cost);
    }
}

impl Prospect {
    /// The two versions get the same figures wherever they can play the same rounds, so that those stay paired.
    fn of(bench: &Bench, pairs: &[Pair<'_>], index: usize, length: u32) -> Self {
        let (new, pair) = (&bench.new, &pairs[index]);
        let (opponent, terms) = (index % new.duels.len(), new.terms);
        let (duel, old) = (&new.duels[opponent], bench.old.as_ref().map(|old| &old.duels[opponent]));
        let change = old.map(|old| new.luck(new.differences(duel, old)).variance(terms.points));
        let variance = new.luck([duel.points(terms.points)]).variance(terms.points).max(change.unwrap_or(0.0));
        let exact = if pair.reads_pspace() { f64::INFINITY } else { terms.settings.placements() as f64 };
        let unplayed = 1.0 / f64::from(length) - 1.0 / exact;
        Self {
            length,
            greatest: pair.greatest_length(),
            variance: if unplayed > 0.0 { variance / unplayed } else { 0.0 },
            exact,
            cost: duel.record().cost_of_a_round(),
            rounds: pair.rounds_of_a_unit().into(),
        }
    }

    fn variance_at(&self, length: u32) -> f64 {
        self.variance * (1.0 / f64::from(length) - 1.0 / self.exact)
    }

    /// Neyman's rule: in proportion to the standard deviation, over the root of the cost.
    fn length_at(&self, scale: f64) -> u32 {
        ((scale * (self.variance / (self.cost * self.rounds)).sqrt()) as u32).min(self.greatest).max(self.length)
    }
}
