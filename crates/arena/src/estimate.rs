//! Scores, in points per 100 rounds, and how far they can be trusted.

use std::fmt;
use std::ops::AddAssign;

use corelab_mars::Outcome;
use serde::{Deserialize, Serialize, Serializer};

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
    pub(crate) fn ceiling(self) -> f64 {
        100.0 * f64::from(self.win.max(self.tie))
    }

    /// The squared spread of one more win and one more loss. Without it, a few equal rounds would claim certainty.
    pub(crate) fn doubt(self) -> f64 {
        (self.ceiling() / 100.0).powi(2) / 2.0
    }
}

/// A number that is written with two decimals, where it would otherwise carry fifteen digits of noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rounded(pub f64);

impl Rounded {
    pub fn written(self) -> f64 {
        // Adding zero turns -0 into 0.
        (self.0 * 100.0).round() / 100.0 + 0.0
    }

    /// For a text, which should round 108.75 alike however it was worked out.
    pub fn without_noise(self) -> f64 {
        (self.0 * 1e9).round() / 1e9
    }
}

impl fmt::Display for Rounded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.without_noise().fmt(formatter)
    }
}

impl Serialize for Rounded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.written())
    }
}

/// The rounds of a duel, as its first warrior saw them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Record {
    pub wins: u64,
    pub losses: u64,
    pub ties: u64,
}

impl Record {
    pub(crate) fn of(outcome: Outcome) -> Self {
        let (first, second) = (outcome.survived(0), outcome.survived(1));
        Self { wins: (!second).into(), losses: (!first).into(), ties: (first && second).into() }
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

    /// With no interval to speak of, if `is_exact`.
    pub(crate) fn exact_if(self, is_exact: bool) -> Self {
        if is_exact { Self { low: self.value, high: self.value, ..self } } else { self }
    }

    /// Whether the interval leaves out zero.
    pub fn is_significant(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// One number for each round: the points against all opponents together. Every opponent meets the same placement
/// in that round, so taking them as separate draws would make the interval too narrow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Sample {
    pub fn add(&mut self, points: i64) {
        self.count += 1;
        self.sum += i128::from(points);
        self.squares += i128::from(points).pow(2);
    }

    /// The score, which can be no less than `floor`.
    pub fn estimate(self, opponents: usize, floor: f64, worth: Points) -> Estimate {
        let (count, scale) = (self.count.max(1) as f64, 100.0 / opponents as f64);
        let value = self.sum as f64 / count * scale;
        let spread = (self.squares * i128::from(self.count) - self.sum.pow(2)) as f64 / count + worth.doubt();
        let margin = match self.count {
            0 | 1 => f64::INFINITY,
            _ => student_quantile(count - 1.0) * (spread / (count - 1.0) / count).sqrt() * scale,
        };
        Estimate { value, low: (value - margin).max(floor), high: (value + margin).min(worth.ceiling()) }
    }
}

/// The 97.5th percentile of Student's t, by the Cornish-Fisher expansion: within 1% from two degrees of freedom.
pub(crate) fn student_quantile(degrees: f64) -> f64 {
    if degrees < 2.0 {
        return 12.706;
    }
    [1.5895, 2.5558, 2.8225, 2.3723, 1.96].iter().fold(0.0, |sum, term| sum / degrees + term)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(points: &[i64]) -> Estimate {
        let mut sample = Sample::default();
        points.iter().for_each(|&points| sample.add(points));
        sample.estimate(1, 0.0, Points::default())
    }

    #[test]
    fn quantiles_match_the_table() {
        for (degrees, expected) in [(2.0, 4.303), (5.0, 2.571), (30.0, 2.042), (1000.0, 1.962)] {
            assert!((student_quantile(degrees) / expected - 1.0).abs() < 0.01, "{degrees}");
        }
    }

    #[test]
    fn an_even_fight_has_the_textbook_interval() {
        let Estimate { value, low, high } = estimate(&[0, 3].repeat(200));
        assert_eq!([value, low, high].map(f64::round), [150.0, 135.0, 165.0]);
    }

    #[test]
    fn a_tie_is_rounded_alike_whatever_its_noise() {
        assert_eq!([108.75 - 1e-13, 108.75].map(|score| format!("{:+.1}", Rounded(score))), ["+108.8"; 2]);
    }

    #[test]
    fn a_few_equal_rounds_prove_little() {
        assert!(estimate(&[3; 5]).low < 200.0);
        assert_eq!(estimate(&[1]), Estimate { value: 100.0, low: 0.0, high: 300.0 });
    }
}
