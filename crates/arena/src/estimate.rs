//! Scores, in points per 100 rounds.

use std::fmt;
use std::iter::Sum;
use std::ops::AddAssign;

use corelab_analysis::profile::Ending;
use serde::{Deserialize, Serialize, Serializer};
use ts_rs::TS;

/// What a round of a duel is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Points {
    pub win: u32,
    pub tie: u32,
}

impl Default for Points {
    fn default() -> Self {
        Self { win: 3, tie: 1 }
    }
}

impl Points {
    pub(crate) fn are_usual(&self) -> bool {
        *self == Self::default()
    }

    /// The score of a warrior that does best in every round.
    pub fn ceiling(self) -> f64 {
        100.0 * f64::from(self.win.max(self.tie))
    }

    pub fn of(self, ending: Ending) -> i64 {
        match ending {
            Ending::Win => self.win.into(),
            Ending::Tie => self.tie.into(),
            Ending::Loss => 0,
        }
    }
}

/// A number that is written with two decimals, where it would otherwise carry fifteen digits of noise.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
pub struct Rounded(pub f64);

impl Rounded {
    pub fn written(self) -> f64 {
        // Adding zero turns -0 into 0.
        (self.without_noise() * 100.0).round() / 100.0 + 0.0
    }

    /// Equal scores are then equal numbers, however they were worked out.
    pub fn without_noise(self) -> f64 {
        (self.0 * 1e9).round() / 1e9
    }
}

/// From the written number, which is all that a client has, so that both show the same digits.
impl fmt::Display for Rounded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written().fmt(formatter)
    }
}

impl Serialize for Rounded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.written())
    }
}

/// The rounds of a duel, as its first warrior saw them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "RoundCounts")]
pub struct Record {
    pub wins: u64,
    pub losses: u64,
    pub ties: u64,
}

impl Record {
    pub(crate) fn of(ending: Ending) -> Self {
        let [wins, losses, ties] = [Ending::Win, Ending::Loss, Ending::Tie].map(|each| (ending == each).into());
        Self { wins, losses, ties }
    }

    /// `None` if the wins and losses are more than the rounds.
    pub(crate) fn within(rounds: u64, wins: u64, losses: u64) -> Option<Self> {
        Some(Self { wins, losses, ties: rounds.checked_sub(wins.saturating_add(losses))? })
    }

    pub fn rounds(self) -> u64 {
        self.wins + self.losses + self.ties
    }

    pub(crate) fn points(self, worth: Points) -> u64 {
        u64::from(worth.win) * self.wins + u64::from(worth.tie) * self.ties
    }

    pub fn score(self, worth: Points) -> f64 {
        100.0 * self.points(worth) as f64 / self.rounds().max(1) as f64
    }

    /// Of its rounds, from 0 to 1.
    pub fn share(self, rounds: u64) -> f64 {
        rounds as f64 / self.rounds().max(1) as f64
    }

    /// About what one of its rounds takes to play, where a tie takes 1. A clock would make results depend on the machine.
    pub(crate) fn cost_of_a_round(self) -> f64 {
        const DECIDED: f64 = 0.1;
        DECIDED + (1.0 - DECIDED) * self.share(self.ties)
    }

    /// As the other warrior saw them.
    pub(crate) fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }
}

impl AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        *self = Self { wins: self.wins + other.wins, losses: self.losses + other.losses, ties: self.ties + other.ties };
    }
}

impl Sum for Record {
    fn sum<I: Iterator<Item = Self>>(records: I) -> Self {
        let mut total = Self::default();
        records.for_each(|record| total += record);
        total
    }
}

impl FromIterator<Ending> for Record {
    fn from_iter<I: IntoIterator<Item = Ending>>(endings: I) -> Self {
        endings.into_iter().map(Self::of).sum()
    }
}

/// Each opponent counts alike, however many rounds it has played.
pub fn mean_score(records: &[Record], worth: Points) -> f64 {
    records.iter().map(|record| record.score(worth)).sum::<f64>() / records.len().max(1) as f64
}

/// The percentages of the rounds, with each opponent counting alike.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Percentages {
    pub wins: Rounded,
    pub losses: Rounded,
    pub ties: Rounded,
}

impl Percentages {
    /// The records are by opponent.
    pub fn of(records: &[Record]) -> Self {
        let shares = |rounds: fn(&Record) -> u64| records.iter().map(|record| record.share(rounds(record))).sum();
        Self::from_weights([shares(|it| it.wins), shares(|it| it.losses), shares(|it| it.ties)])
    }

    /// Those of the wins, the losses and the ties.
    pub(crate) fn from_weights(weights: [f64; 3]) -> Self {
        let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let [wins, losses, ties] = weights.map(|weight| Rounded(100.0 * weight / total));
        Self { wins, losses, ties }
    }

    pub(crate) fn score(self, worth: Points) -> f64 {
        self.wins.0 * f64::from(worth.win) + self.ties.0 * f64::from(worth.tie)
    }
}

/// A mean with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn interval(self) -> [Rounded; 2] {
        [Rounded(self.low), Rounded(self.high)]
    }

    /// The distance to the further end of the interval.
    pub fn margin(self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }

    /// Whether the interval leaves out zero.
    pub fn is_significant(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_rounded_alike_whatever_its_noise() {
        assert_eq!([108.75 - 1e-13, 108.75].map(|score| format!("{:+.1}", Rounded(score))), ["+108.8"; 2]);
    }
}
