//! The luck of a tournament with a seed. All pairs meet the same placements, so their luck is shared, and by an
//! amount that differs from warrior to warrior. The rounds are therefore dealt into parts, and each part's points against
//! all opponents are one observation.

use serde::{Deserialize, Serialize};

use crate::luck::Luck;
use crate::{Points, Record};

/// Odd, so that both warriors move first in each part.
const PARTS: usize = 15;

/// The wins and then the losses of a pair's earlier warrior, by part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parts([[u32; PARTS]; 2]);

impl Parts {
    /// `round` counts from 0.
    pub(crate) fn add(&mut self, round: usize, record: Record) {
        self.0[0][round % PARTS] += record.wins as u32;
        self.0[1][round % PARTS] += record.losses as u32;
    }

    /// `None` if a part has more results than rounds.
    pub(crate) fn record(&self, rounds: u32) -> Option<Record> {
        let mut total = Record::default();
        for part in 0..PARTS {
            total += self.part(part, rounds)?;
        }
        Some(total)
    }

    fn part(&self, part: usize, rounds: u32) -> Option<Record> {
        Record::within(size(part, rounds), self.0[0][part].into(), self.0[1][part].into())
    }
}

fn size(part: usize, rounds: u32) -> u64 {
    u64::from(rounds).saturating_sub(part as u64).div_ceil(PARTS as u64)
}

/// A warrior's points in each part, or one's less another's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Takings([i64; PARTS]);

impl Takings {
    pub fn add(&mut self, parts: &Parts, is_earlier: bool, rounds: u32, worth: Points) {
        for (part, points) in self.0.iter_mut().enumerate() {
            let record = parts.part(part, rounds).unwrap_or_default();
            *points += if is_earlier { record } else { record.reversed() }.points(worth) as i64;
        }
    }

    pub fn less(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] - other.0[part]))
    }

    pub fn luck(self, rounds: u32) -> Luck {
        let (count, mean) = (rounds.min(PARTS as u32), self.0.iter().sum::<i64>() as f64 / f64::from(rounds));
        let squares = (0..PARTS).map(|part| (self.0[part] as f64 - mean * size(part, rounds) as f64).powi(2));
        let weight = f64::from(count) / (f64::from(count) - 1.0) / f64::from(rounds).powi(2);
        Luck::from_scatter(squares.sum(), count.into(), weight)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIN: Record = Record { wins: 1, losses: 0, ties: 0 };

    /// Against each opponent it wins in the rounds for which `wins` holds, and loses the others.
    fn margin(opponents: usize, wins: impl Fn(usize, usize) -> bool) -> f64 {
        let mut takings = Takings::default();
        for opponent in 0..opponents {
            let mut parts = Parts::default();
            (0..15).for_each(|round| parts.add(round, if wins(opponent, round) { WIN } else { WIN.reversed() }));
            takings.add(&parts, true, 15, Points::default());
        }
        takings.luck(15).margin(opponents, Points::default())
    }

    #[test]
    fn more_opponents_help_only_where_their_luck_differs() {
        // Five wins in fifteen rounds have a standard error of 37.8, and t is 2.145.
        assert_eq!(margin(30, |_, round| round < 5).round(), 81.0);
        assert!(margin(30, |opponent, round| (opponent + round) % 3 == 0) < 2.0);
    }
}
