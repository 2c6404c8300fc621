//! Which pairs should play on, to settle the parts of a verdict that may still be luck.

use std::collections::BTreeMap;

use corelab_base::Order;

use super::Challenge;
use super::outcome::Confidence;
use crate::tournament::Fixture;

impl Challenge<'_> {
    /// Doubles the rounds of the pairs that narrow the most gaps the most for their cost, as far as the budget goes.
    pub(super) fn further_fixtures(&self) -> Vec<Fixture> {
        let standings = &self.tournament.standings;
        if self.spent >= self.budget {
            return Vec::new();
        }
        // By warrior, how many gaps in doubt its score is part of.
        let mut stakes = BTreeMap::<_, f64>::new();
        self.judge(Confidence::Cautious)
            .doubts
            .into_iter()
            .flatten()
            .for_each(|warrior| *stakes.entry(warrior).or_default() += 1.0);
        let worth_of = |warrior: usize, opponent: usize| {
            let variance = || standings.variance(warrior, opponent, false);
            stakes.get(&warrior).map_or(0.0, |stake| stake * variance())
        };
        let offer = |(earlier, later)| {
            let (worth, pair) =
                (worth_of(earlier, later) + worth_of(later, earlier), self.tournament.draw.pair(earlier, later));
            let length =
                (worth > 0.0).then(|| self.lengths.get(&(earlier, later)).copied().unwrap_or(pair.usual_length()))?;
            let fixture = Fixture { earlier, later, part: length..pair.greatest_length().min(2 * length) };
            let record = standings.record(earlier, later).filter(|_| !fixture.part.is_empty())?;
            let is_affordable = self.rounds_of(&fixture) <= self.budget - self.spent;
            is_affordable.then(|| (worth / (record.rounds() as f64 * record.cost_of_a_round()), fixture))
        };
        let mut offers: Vec<_> = self.pairs().filter_map(offer).collect();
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
