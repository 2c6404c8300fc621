//! How far a score can be trusted.

use std::iter::Sum;
use std::ops::Add;

use distrs::StudentsT;

use crate::{Estimate, Placements, Points, Record};

/// Some observations, each a number of points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Sample {
    /// With so many points for a win, a loss and a tie.
    pub fn of(record: Record, points: [i64; 3]) -> Self {
        let alike = |(count, points): (u64, i64)| {
            let sum = i128::from(count) * i128::from(points);
            Self { count, sum, squares: sum * i128::from(points) }
        };
        [record.wins, record.losses, record.ties].into_iter().zip(points).map(alike).sum()
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The sum of the squared distances from the mean.
    fn scatter(self) -> f64 {
        (self.squares * i128::from(self.count) - self.sum.pow(2)) as f64 / self.count.max(1) as f64
    }
}

impl Sum for Sample {
    fn sum<I: Iterator<Item = Self>>(samples: I) -> Self {
        samples.fold(Self::default(), |all, next| Self {
            count: all.count + next.count,
            sum: all.sum + next.sum,
            squares: all.squares + next.squares,
        })
    }
}

impl FromIterator<i64> for Sample {
    fn from_iter<I: IntoIterator<Item = i64>>(points: I) -> Self {
        points.into_iter().map(|points| Self { count: 1, sum: points.into(), squares: i128::from(points).pow(2) }).sum()
    }
}

/// The variance of a mean of points a round. That of a sum of independent means is the sum of theirs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Luck {
    /// As if the rounds were independent.
    of_rounds: Variance,
    /// What whole matches vary beyond that. For one pair it may be below zero, by chance.
    of_matches: Variance,
    /// The weight of one more win and one more loss. Without them, a few equal rounds would claim certainty.
    doubt: f64,
    /// The degrees of freedom, should all rounds be equal.
    plain_degrees: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Variance {
    value: f64,
    /// How rough that value is: for each of its terms, the square over the degrees of freedom.
    roughness: f64,
}

impl Luck {
    /// For so many independent observations, whose scatter gives the variance of their mean when multiplied by `weight`.
    pub fn from_scatter(scatter: f64, count: u64, weight: f64) -> Self {
        if count < 2 {
            return Self { doubt: f64::INFINITY, ..Self::default() };
        }
        let (value, degrees) = (scatter * weight, count as f64 - 1.0);
        let of_rounds = Variance { value, roughness: value.powi(2) / degrees };
        Self { of_rounds, doubt: weight, plain_degrees: degrees, ..Self::default() }
    }

    pub fn of_independent(rounds: Sample) -> Self {
        let count = rounds.count as f64;
        Self::from_scatter(rounds.scatter(), rounds.count, 1.0 / (count * (count - 1.0)))
    }

    /// What a pair has of its own, given the points of each of its matches. With a seed, all pairs share the luck of their
    /// placements, so the caller must add that. A duel has so many `different` rounds.
    pub fn of_pair(matches: &[Sample], placements: Placements, different: u64) -> Self {
        let (rounds, count): (Sample, _) = (matches.iter().copied().sum(), matches.len() as f64);
        let independent = Self::of_independent(rounds);
        let (own, counted) = match (placements, matches) {
            (Placements::Seed(_), [] | [_]) => return Self::default(),
            (Placements::Sample(_), [] | [_]) => return Self::of_spread(rounds, different),
            (Placements::Seed(_), _) => (Self::default(), 1.0),
            (Placements::Sample(_), _) => (independent, count),
        };
        let scatter: f64 = matches.iter().map(|each| (each.mean() - rounds.mean()).powi(2)).sum();
        let value = scatter / (count - 1.0) / counted;
        let between = Variance { value, roughness: value.powi(2) / (count - 1.0) };
        // Where each match has every placement, only their order is luck.
        if matches[0].count == different && placements.sample().is_some() {
            return Self { of_rounds: between, ..own };
        }
        let explained = independent.of_rounds.value * count / counted;
        Self { of_matches: Variance { value: value - explained, ..between }, ..own }
    }

    /// No placement comes twice before all have come, so luck is only in which ones the last pass has reached.
    fn of_spread(rounds: Sample, different: u64) -> Self {
        let (count, last_pass) = (rounds.count as f64, (rounds.count % different.max(1)) as f64);
        if last_pass == 0.0 && count > 0.0 {
            return Self::default();
        }
        let weight = last_pass * (1.0 - last_pass / different as f64) / (count * count * (count - 1.0));
        Self::from_scatter(rounds.scatter(), rounds.count, weight)
    }

    /// It is zero only for an exact result.
    pub fn variance(self, worth: Points) -> f64 {
        let doubt = self.doubt * (worth.ceiling() / 100.0).powi(2) / 2.0;
        self.of_rounds.value + self.of_matches.value.max(0.0) + if doubt.is_nan() { 0.0 } else { doubt }
    }

    /// Half of the 95% interval, as a score against so many opponents. The degrees of freedom are Welch's.
    pub fn margin(self, opponents: usize, worth: Points) -> f64 {
        let Variance { value, roughness } =
            if self.of_matches.value > 0.0 { self.of_rounds + self.of_matches } else { self.of_rounds };
        let degrees = if roughness > 0.0 { value.powi(2) / roughness } else { self.plain_degrees };
        StudentsT::ppf(0.975, degrees.max(1.0)) * self.variance(worth).sqrt() * 100.0 / opponents as f64
    }

    /// The score for a `sum` of the mean points against so many opponents. It can be no less than `floor`.
    pub fn estimate(self, sum: f64, opponents: usize, floor: f64, worth: Points) -> Estimate {
        let (value, margin) = (sum * 100.0 / opponents as f64, self.margin(opponents, worth));
        Estimate { value, low: (value - margin).max(floor), high: (value + margin).min(worth.ceiling().max(value)) }
    }
}

impl Add for Variance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, roughness: self.roughness + other.roughness }
    }
}

impl Add for Luck {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            of_rounds: self.of_rounds + other.of_rounds,
            of_matches: self.of_matches + other.of_matches,
            doubt: self.doubt.max(other.doubt),
            plain_degrees: self.plain_degrees + other.plain_degrees,
        }
    }
}

impl Sum for Luck {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DIFFERENT: u64 = 15_602;

    fn interval(matches: &[&[i64]], placements: Placements, different: u64) -> [f64; 2] {
        let matches: Vec<Sample> = matches.iter().map(|points| points.iter().copied().collect()).collect();
        let mean = matches.iter().copied().sum::<Sample>().mean();
        let estimate = Luck::of_pair(&matches, placements, different).estimate(mean, 1, 0.0, Points::default());
        [estimate.low, estimate.high].map(f64::round)
    }

    #[test]
    fn an_even_fight_has_the_textbook_interval() {
        assert_eq!(interval(&[&[0, 3].repeat(200)], Placements::USUAL, DIFFERENT), [135.0, 165.0]);
    }

    #[test]
    fn a_few_equal_rounds_prove_little() {
        assert!(interval(&[&[3; 5]], Placements::USUAL, DIFFERENT)[0] < 200.0);
        assert_eq!(interval(&[&[1]], Placements::USUAL, DIFFERENT), [0.0, 300.0]);
    }

    #[test]
    fn luck_shrinks_to_nothing_as_the_placements_run_out() {
        assert_eq!(interval(&[&[0, 3].repeat(200)], Placements::USUAL, 450), [145.0, 155.0]);
        assert_eq!(interval(&[&[0, 3].repeat(200)], Placements::USUAL, 400), [150.0, 150.0]);
    }

    #[test]
    fn matches_that_go_all_one_way_count_as_one_round_each() {
        let (won, lost) = (&[3; 50][..], &[0; 50][..]);
        // The standard error of ten such matches is 50, and t is 2.26.
        assert_eq!(interval(&[won, lost].repeat(5), Placements::USUAL, DIFFERENT), [37.0, 263.0]);
    }
}
