//! A warrior's rounds against its opponents, and what they say.

use corelab_analysis::profile::Ending;

use crate::luck::{Luck, Sample};
use crate::{Duel, Estimate, Terms};

#[derive(Clone, Debug)]
pub struct Performance {
    pub terms: Terms,
    /// In the order of the opponents.
    pub duels: Vec<Duel>,
}

/// The points of each round against one opponent, by match.
type Takings = Vec<Vec<i64>>;

impl Performance {
    pub fn score(&self) -> Estimate {
        self.score_against(&Vec::from_iter(0..self.duels.len()))
    }

    /// Against the opponents with these indexes.
    pub fn score_against(&self, opponents: &[usize]) -> Estimate {
        let duels = || opponents.iter().map(|opponent| &self.duels[*opponent]);
        let luck = self.luck(duels().map(|duel| duel.points(self.terms.points)));
        luck.estimate(duels().map(|duel| self.mean(duel)).sum(), opponents.len(), 0.0, self.terms.points)
    }

    /// Its score less that of `other`, which must have [met the same](Self::has_met_the_same_as). Their rounds are paired,
    /// which takes out the luck that they share.
    pub fn lead_over(&self, other: &Self) -> Estimate {
        let (pairs, worth) = (|| self.duels.iter().zip(&other.duels), self.terms.points);
        let luck = self.luck(pairs().flat_map(|(own, other)| self.differences(own, other)));
        let lead = pairs().map(|(own, other)| self.mean(own) - self.mean(other)).sum();
        luck.estimate(lead, self.duels.len(), -worth.ceiling(), worth)
    }

    pub fn has_met_the_same_as(&self, other: &Self) -> bool {
        self.terms == other.terms && self.duels.iter().map(|duel| duel.key).eq(other.duels.iter().map(|duel| duel.key))
    }

    /// The index of the opponent that won most often, and the first round that it won.
    pub fn worst_loss(&self) -> Option<(usize, u32)> {
        let lost = self.duels.iter().map(Duel::record).map(|record| record.share(record.losses));
        let (index, _) = lost.enumerate().rev().max_by(|(_, one), (_, other)| one.total_cmp(other))?;
        Some((index, self.duels[index].rounds_that_end(Ending::Loss).next()?))
    }

    /// The fewest and the most rounds against an opponent, where several matches count as one.
    pub fn rounds(&self) -> [u32; 2] {
        let lengths = || self.duels.iter().map(|duel| duel.matches.first().map_or(0, Vec::len) as u32);
        [lengths().min(), lengths().max()].map(Option::unwrap_or_default)
    }

    fn mean(&self, duel: &Duel) -> f64 {
        duel.record().score(self.terms.points) / 100.0
    }

    /// One series where the two played the same rounds, and otherwise both.
    pub(super) fn differences(&self, own: &Duel, other: &Duel) -> Vec<Takings> {
        let [own, other] = [own, other].map(|duel| duel.points(self.terms.points));
        if own.iter().map(Vec::len).eq(other.iter().map(Vec::len)) {
            let less =
                |(own, other): (&Vec<_>, &Vec<_>)| own.iter().zip(other).map(|(own, other)| own - other).collect();
            return vec![own.iter().zip(&other).map(less).collect()];
        }
        vec![own, other.into_iter().map(|rounds| rounds.into_iter().map(|points| -points).collect()).collect()]
    }

    /// That of the sum of some series.
    pub(super) fn luck(&self, series: impl IntoIterator<Item = Takings>) -> Luck {
        let Terms { placements, settings, permutes, rounds, .. } = self.terms;
        let (mut luck, mut by_round, mut reads_pspace) = (Luck::default(), Vec::new(), false);
        for takings in series {
            let matches: Vec<Sample> = takings.iter().map(|rounds| rounds.iter().copied().collect()).collect();
            luck = luck + Luck::of_pair(&matches, placements, settings.placements());
            reads_pspace |= matches.len() > 1;
            if let (Some(_), Some(first)) = (placements.seed(), takings.first()) {
                by_round.resize(first.len().max(by_round.len()), 0);
                by_round.iter_mut().zip(first).for_each(|(sum, points)| *sum += points);
            }
        }
        // With a seed all opponents meet the same placement in a round, so their points together are one observation.
        let is_exact = permutes && !reads_pspace && by_round.len() == rounds as usize;
        if placements.seed().is_some() && !is_exact {
            luck = luck + Luck::of_independent(by_round.into_iter().collect());
        }
        luck
    }
}
