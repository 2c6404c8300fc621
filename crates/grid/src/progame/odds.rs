//! Exact probabilities, by counting every way that the replacements can fall.

use std::collections::BTreeMap;
use std::fmt;

use super::{Course, Rule, Square};

/// A probability as a fraction.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    ways: u32,
    out_of: u32,
}

impl Chance {
    pub const fn is_possible(self) -> bool {
        self.ways > 0
    }

    pub fn probability(self) -> f64 {
        f64::from(self.ways) / f64::from(self.out_of)
    }

    pub const fn beats(self, other: Self) -> bool {
        self.ways * other.out_of > other.ways * self.out_of
    }
}

/// In lowest terms: `0`, `1/6`, `1`.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let divides_both = |factor: &u32| self.ways.is_multiple_of(*factor) && self.out_of.is_multiple_of(*factor);
        let factor = (1..=self.out_of).rfind(divides_both).unwrap_or(1);
        match (self.ways / factor, self.out_of / factor) {
            (ways, 1) => write!(f, "{ways}"),
            (ways, out_of) => write!(f, "{ways}/{out_of}"),
        }
    }
}

/// Where the marker may be, and in how many equally likely ways it gets to each square.
#[derive(Clone, Debug)]
pub struct Odds(BTreeMap<Square, u32>);

impl Odds {
    /// After the first so many inputs of a course.
    pub fn of(course: Course, inputs: &[u8]) -> Self {
        let start = Self([(course.start, 1)].into());
        course.rules().iter().zip(inputs).fold(start, |odds, (rule, digit)| odds.after(rule, *digit))
    }

    fn after(&self, rule: &Rule, digit: u8) -> Self {
        let mut next = BTreeMap::new();
        for (square, ways) in &self.0 {
            for result in rule.results(digit) {
                *next.entry(square.after(result)).or_default() += ways;
            }
        }
        Self(next)
    }

    pub fn at(&self, square: Square) -> Chance {
        Chance { ways: self.0.get(&square).copied().unwrap_or(0), out_of: self.0.values().sum() }
    }

    pub fn squares(&self) -> impl Iterator<Item = (Square, Chance)> {
        self.0.keys().map(|square| (*square, self.at(*square)))
    }

    /// The board with each square's chance, and the target in brackets.
    pub fn drawing(&self, target: Square) -> String {
        let cell = |square| {
            let chance = Some(self.at(square))
                .filter(|chance| chance.is_possible())
                .map_or(".".to_owned(), |chance| chance.to_string());
            if square == target { format!("[{chance}]") } else { chance }
        };
        let line = |head: String, cell: &dyn Fn(u8) -> String| {
            let cells: String = Square::RANGE.map(|column| format!("{:^8}", cell(column))).collect();
            format!("{head:1}{cells}").trim_end().to_owned()
        };
        let rows = Square::RANGE.map(|row| line(row.to_string(), &|column| cell(Square { row, column })));
        [line(String::new(), &|column| column.to_string())].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
    }
}

impl Course {
    pub fn chance(self, inputs: &[u8]) -> Chance {
        Odds::of(self, inputs).at(self.target)
    }

    /// The inputs that are likeliest to win; among equals, the lowest.
    pub fn solve(self) -> (Vec<u8>, Chance) {
        self.best_after(Vec::new(), &Odds::of(self, &[]))
    }

    fn best_after(self, inputs: Vec<u8>, odds: &Odds) -> (Vec<u8>, Chance) {
        let Some(rule) = self.rules().get(inputs.len()) else { return (inputs, odds.at(self.target)) };
        let with = |digit| self.best_after([&inputs[..], &[digit]].concat(), &odds.after(rule, digit));
        // No rule and no move tells the digits above 4 from 4.
        (1..=4).map(with).fold(with(0), |best, next| if next.1.beats(best.1) { next } else { best })
    }
}
