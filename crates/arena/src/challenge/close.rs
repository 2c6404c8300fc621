//! Which parts of a verdict may still be luck, and which pairs should play on to settle them.

use std::collections::BTreeMap;

use corelab_base::Order;

use super::Challenge;
use crate::tournament::{Fixture, Placing};

/// A gap is looked at after every stage, so it must pass about its 99% interval, not its 95% one, to be left alone.
const CAUTION: f64 = 1.3;

impl Challenge<'_> {
    /// Whether the gap between two warriors is within so many times the half of its interval.
    pub(super) fn is_close(&self, one: &Placing, other: &Placing, caution: f64) -> bool {
        let margin = self.tournament.standings.margin(one.warrior, Some(other.warrior));
        margin.is_none_or(|margin| (one.score - other.score).abs() < caution * margin)
    }

    /// The pairs of warriors whose order matters and is in doubt: the challenger and any other, and those that it might
    /// push off.
    pub(super) fn doubts(&self, ranking: &[Placing], caution: f64) -> Vec<[usize; 2]> {
        let Some(own) = ranking.iter().find(|placing| placing.warrior == self.challenger()) else { return Vec::new() };
        let others = || ranking.iter().filter(|placing| placing.warrior != own.warrior);
        let last = ranking.last().filter(|last| last.warrior != own.warrior);
        let for_last = last.into_iter().flat_map(|last| others().map(move |other| [last, other]));
        let all =
            others().map(|other| [own, other]).chain(for_last.filter(|[last, other]| last.warrior != other.warrior));
        all.filter(|[one, other]| self.is_close(one, other, caution))
            .map(|two| two.map(|placing| placing.warrior))
            .collect()
    }

    /// Doubles the rounds of the pairs that narrow the most gaps the most for their cost, as far as the budget goes.
    pub(super) fn further_fixtures(&self) -> Vec<Fixture> {
        let (standings, count) = (&self.tournament.standings, self.challenger() + 1);
        if self.spent >= self.budget {
            return Vec::new();
        }
        // By warrior, how many gaps in doubt its score is part of.
        let mut stakes = BTreeMap::<_, f64>::new();
        self.doubts(&standings.ranking(), CAUTION)
            .into_iter()
            .flatten()
            .for_each(|warrior| *stakes.entry(warrior).or_default() += 1.0);
        let worth_of = |warrior: usize, opponent: usize| {
            let variance = || standings.luck(warrior, opponent, false).variance(standings.header().points);
            stakes.get(&warrior).map_or(0.0, |stake| stake * variance())
        };
        let offer = |(earlier, later)| {
            let (worth, pair) =
                (worth_of(earlier, later) + worth_of(later, earlier), self.tournament.draw.pair(earlier, later));
            let length =
                (worth > 0.0).then(|| self.lengths.get(&(earlier, later)).copied().unwrap_or(pair.usual_length()))?;
            let fixture = Fixture { earlier, later, part: length..pair.greatest_length().min(2 * length) };
            let record = standings.get(earlier, later).filter(|_| !fixture.part.is_empty())?;
            let is_affordable = self.rounds_of(&fixture) <= self.budget - self.spent;
            is_affordable.then(|| (worth / (record.rounds() as f64 * record.cost_of_a_round()), fixture))
        };
        let pairs = (0..count).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let mut offers: Vec<_> = pairs.filter_map(offer).collect();
        offers.order_by(|(one, _), (other, _)| other.total_cmp(one));
        // Doubling leaves a pair a quarter of its value, so any below that would not be next in line.
        let (least, mut left) = (offers.first().map_or(0.0, |(value, _)| value / 4.0), self.budget - self.spent);
        let fits = |(value, fixture): &(f64, Fixture)| {
            let rest = left.checked_sub(self.rounds_of(fixture)).filter(|_| *value >= least);
            rest.inspect(|rest| left = *rest).is_some()
        };
        offers.into_iter().take_while(fits).map(|(_, fixture)| fixture).collect()
    }
}
