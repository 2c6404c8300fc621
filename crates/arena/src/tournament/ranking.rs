//! The ways to rank a tournament. All but the average remove the warrior of least worth, again and again.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Placing, Standings};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ranking {
    #[default]
    Average,
    /// A warrior's worth is the sum of its scores against those that are left, itself included.
    PushOff,
    /// That sum without itself, times its distance from the warrior whose scores are most like its own.
    Diversity,
}

impl Ranking {
    pub const ALL: [Self; 3] = [Self::Average, Self::PushOff, Self::Diversity];

    pub fn name(self) -> &'static str {
        match self {
            Self::Average => "average",
            Self::PushOff => "push-off",
            Self::Diversity => "diversity",
        }
    }

    pub fn needs_self_fights(self) -> bool {
        self == Self::PushOff
    }
}

impl FromStr for Ranking {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|each| each.name() == name).ok_or("write average, push-off or diversity")
    }
}

/// Each warrior's score against each, in whole units, so that equal worths are equal numbers.
#[derive(Clone)]
pub(crate) struct Table {
    ranking: Ranking,
    pub rows: Vec<Vec<i64>>,
    /// In one point of a score.
    pub units: f64,
}

/// The moment at which a warrior is removed.
pub(crate) struct Removal<'a> {
    /// With that one, in the order of the files.
    pub left: &'a [usize],
    worths: &'a [i128],
    units: f64,
}

impl Removal<'_> {
    /// Of one that is left.
    pub fn worth(&self, warrior: usize) -> f64 {
        self.worths[warrior] as f64 / self.units
    }
}

impl Table {
    /// A score that the ranking does not count is 0.
    pub fn new(standings: &Standings, ranking: Ranking) -> Self {
        let (count, points) = (standings.header().warriors.len(), standings.header().points);
        // Exact where the pairs' rounds have a common multiple that leaves room for the sums.
        let finest = (1 << 44) / u64::from(points.win.max(points.tie).max(1));
        let pairs = (0..count).flat_map(|later| (0..=later).map(move |earlier| (earlier, later)));
        let mut rounds = pairs.filter_map(|(earlier, later)| Some(2 * standings.record(earlier, later)?.rounds()));
        let common = rounds.try_fold(1, |all: u64, next| {
            all.checked_mul(next / common_divisor(all, next)).filter(|multiple| *multiple <= finest)
        });
        let units = common.map_or(finest, |common| finest / common * common) as f64 / 100.0;
        let cell = |own, other| (standings.score(own, other, ranking).unwrap_or_default() * units).round() as i64;
        Self {
            ranking,
            rows: (0..count).map(|own| (0..count).map(|other| cell(own, other)).collect()).collect(),
            units,
        }
    }

    /// The warriors, the best first. `watch` sees each removal until one warrior is left.
    pub fn order(&self, mut watch: impl FnMut(&Removal<'_>)) -> Vec<usize> {
        let (rows, is_diversity) = (&self.rows, self.ranking == Ranking::Diversity);
        let units = if is_diversity { self.units.powi(2) } else { self.units };
        let mut sums: Vec<i64> = rows.iter().map(|row| row.iter().sum()).collect();
        let mut distances = is_diversity.then(|| Distances::new(rows));
        let (mut left, mut gone) = (Vec::from_iter(0..rows.len()), Vec::new());
        while left.len() > 1 {
            let mut worths: Vec<i128> =
                distances.as_ref().map_or_else(|| vec![1; rows.len()], |all| all.nearest(&left));
            left.iter().for_each(|&warrior| worths[warrior] *= i128::from(sums[warrior]));
            // Of equals, this is the earliest.
            let place = (0..left.len()).min_by_key(|&place| worths[left[place]]).unwrap_or_default();
            watch(&Removal { left: &left, worths: &worths, units });
            let removed = left.remove(place);
            left.iter().for_each(|&warrior| sums[warrior] -= rows[warrior][removed]);
            distances.iter_mut().for_each(|distances| distances.forget(removed, rows, &left));
            gone.push(removed);
        }
        left.into_iter().chain(gone.into_iter().rev()).collect()
    }
}

fn common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { common_divisor(other, one % other) }
}

/// From each warrior to each earlier one.
struct Distances(Vec<Vec<i64>>);

impl Distances {
    fn new(rows: &[Vec<i64>]) -> Self {
        let between = |one: &[i64], other: &[i64]| one.iter().zip(other).map(|(one, other)| (one - other).abs()).sum();
        let of = |later: usize| rows[..later].iter().map(|earlier| between(earlier, &rows[later])).collect();
        Self((0..rows.len()).map(of).collect())
    }

    /// By warrior.
    fn nearest(&self, left: &[usize]) -> Vec<i128> {
        let mut nearest = vec![i64::MAX; self.0.len()];
        for (place, &later) in left.iter().enumerate() {
            for &earlier in &left[..place] {
                let distance = self.0[later][earlier];
                nearest[earlier] = nearest[earlier].min(distance);
                nearest[later] = nearest[later].min(distance);
            }
        }
        nearest.into_iter().map(i128::from).collect()
    }

    /// The scores against `removed` no longer count.
    fn forget(&mut self, removed: usize, rows: &[Vec<i64>], left: &[usize]) {
        let against: Vec<i64> = rows.iter().map(|row| row[removed]).collect();
        for (place, &later) in left.iter().enumerate() {
            for &earlier in &left[..place] {
                self.0[later][earlier] -= (against[later] - against[earlier]).abs();
            }
        }
    }
}

impl Standings {
    /// A score as that ranking counts it. Against itself a warrior has the mean of both sides.
    pub(crate) fn score(&self, warrior: usize, opponent: usize, ranking: Ranking) -> Option<f64> {
        let points = self.header().points;
        if warrior != opponent {
            return Some(self.get(warrior, opponent)?.score(points));
        }
        let record = self.record(warrior, warrior).filter(|_| ranking.needs_self_fights())?;
        Some((record.score(points) + record.reversed().score(points)) / 2.0)
    }

    /// How many warriors have yet to fight themselves for this ranking.
    pub fn self_fights_lacking(&self, ranking: Ranking) -> usize {
        let warriors = 0..self.header().warriors.len();
        warriors.filter(|&warrior| ranking.needs_self_fights() && self.record(warrior, warrior).is_none()).count()
    }

    /// Every result that the ranking needs must be there. `watch` sees each removal.
    pub(crate) fn ranking_by_removal(&self, table: &Table, mut watch: impl FnMut(&Removal<'_>)) -> Vec<Placing> {
        let mut placings = self.ranking();
        placings.sort_by_key(|placing| placing.warrior);
        let order = table.order(|removal| {
            removal.left.iter().for_each(|&warrior| placings[warrior].worth = Some(removal.worth(warrior)));
            watch(removal);
        });
        (1..).zip(order).map(|(rank, warrior)| Placing { rank, ..placings[warrior] }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    /// The rule as the manual states it, with everything worked out anew at each removal.
    fn model(rows: &[Vec<i64>], ranking: Ranking) -> Vec<usize> {
        let (mut left, mut order) = (Vec::from_iter(0..rows.len()), Vec::new());
        while !left.is_empty() {
            let worth = |own: usize| {
                let distance =
                    |other: &usize| left.iter().map(|&k| (rows[own][k] - rows[*other][k]).abs()).sum::<i64>();
                let nearest = left.iter().filter(|other| **other != own).map(distance).min().unwrap_or(0);
                left.iter().map(|&k| rows[own][k]).sum::<i64>() * if ranking == Ranking::PushOff { 1 } else { nearest }
            };
            let (_, least) = left.iter().map(|&own| (worth(own), own)).min().unwrap();
            left.retain(|own| *own != least);
            order.insert(0, least);
        }
        order
    }

    #[test]
    fn the_order_is_that_of_the_plain_rule() {
        let mut random = Random(1);
        for _ in 0..500 {
            // Few different scores give many equal worths.
            let (count, most) = (random.between(2, 9), *random.pick(&[1, 3, 300]).unwrap());
            for ranking in [Ranking::PushOff, Ranking::Diversity] {
                let mut cell =
                    |is_own: bool| random.between(0, most) * i64::from(!is_own || ranking == Ranking::PushOff);
                let rows: Vec<Vec<_>> = (0..count).map(|own| (0..count).map(|k| cell(own == k)).collect()).collect();
                let table = Table { ranking, rows: rows.clone(), units: 1.0 };
                assert_eq!(table.order(|_| ()), model(&rows, ranking), "{ranking:?} {rows:?}");
            }
        }
    }
}
