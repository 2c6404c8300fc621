use std::fmt;
use std::ops::RangeInclusive;

use Test::{Above, AtLeast, AtMost, Below, Is, IsNot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub row: u8,
    pub column: u8,
}

impl Square {
    /// The numbers of the rows, and of the columns.
    pub const RANGE: RangeInclusive<u8> = 3..=8;

    const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// Where a digit moves the marker. The board wraps round.
    pub fn after(self, digit: u8) -> Self {
        let (first, last) = Self::RANGE.into_inner();
        let less = |number| if number == first { last } else { number - 1 };
        let more = |number| if number == last { first } else { number + 1 };
        match digit {
            0 => Self { row: less(self.row), ..self },
            1 => Self { row: more(self.row), ..self },
            2 => Self { column: less(self.column), ..self },
            3 => Self { column: more(self.column), ..self },
            _ => self,
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// What a digit does to the marker, once it has been replaced or left alone.
pub fn effect(digit: u8) -> &'static str {
    ["moves up", "moves down", "moves left", "moves right"].get(usize::from(digit)).unwrap_or(&"stays put")
}

pub fn spaced(digits: &[u8]) -> String {
    digits.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Test {
    Above,
    AtLeast,
    AtMost,
    Below,
    Is,
    IsNot,
}

/// One input's rule: a digit that passes the test against the bound becomes one of the range, at random.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule(Test, u8, RangeInclusive<u8>);

static LEVELS: [&[Rule]; 4] = [
    &[Rule(Above, 2, 2..=3), Rule(Above, 1, 1..=3), Rule(Above, 2, 0..=3), Rule(Above, 3, 0..=1)],
    &[Rule(AtLeast, 2, 2..=3), Rule(AtMost, 1, 1..=3), Rule(AtLeast, 1, 0..=3), Rule(Below, 2, 0..=1)],
    &[Rule(AtLeast, 2, 1..=3), Rule(AtMost, 1, 1..=2), Rule(Below, 3, 0..=2)],
    &[
        Rule(AtLeast, 2, 1..=3),
        Rule(AtMost, 1, 1..=2),
        Rule(Below, 3, 0..=2),
        Rule(Is, 2, 0..=1),
        Rule(IsNot, 1, 1..=3),
    ],
];

/// The rule for each input of a level, which is counted from 1.
pub fn rules_of(level: u8) -> Option<&'static [Rule]> {
    LEVELS.get(usize::from(level).checked_sub(1)?).copied()
}

impl Rule {
    /// The digits that `digit` may become, all equally likely.
    pub fn results(&self, digit: u8) -> RangeInclusive<u8> {
        let Self(test, bound, range) = self;
        let is_replaced = match test {
            Above => digit > *bound,
            AtLeast => digit >= *bound,
            AtMost => digit <= *bound,
            Below => digit < *bound,
            Is => digit == *bound,
            IsNot => digit != *bound,
        };
        if is_replaced { range.clone() } else { digit..=digit }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(test, bound, range) = self;
        let which = match test {
            Above => format!("a digit above {bound}"),
            AtLeast => format!("a digit of {bound} or more"),
            AtMost => format!("a digit of {bound} or less"),
            Below => format!("a digit below {bound}"),
            Is => format!("the digit {bound}"),
            IsNot => format!("any digit but {bound}"),
        };
        write!(f, "{which} becomes a random one from {} to {}", range.start(), range.end())
    }
}

/// A level with the squares to get from and to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course {
    /// From 1 to 4.
    pub level: u8,
    pub start: Square,
    pub target: Square,
}

/// What `corelab play` asks for. The game's documentation gives no squares, so these are ours.
pub const CAMPAIGN: [Course; 4] = [
    Course { level: 1, start: Square::new(4, 5), target: Square::new(7, 6) },
    Course { level: 2, start: Square::new(6, 7), target: Square::new(4, 3) },
    Course { level: 3, start: Square::new(8, 4), target: Square::new(3, 6) },
    Course { level: 4, start: Square::new(5, 6), target: Square::new(7, 3) },
];

impl Course {
    pub fn rules(self) -> &'static [Rule] {
        rules_of(self.level).unwrap_or_default()
    }

    /// What the level makes of the inputs on one try.
    pub fn roll(self, inputs: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
        self.rules().iter().zip(inputs).map(|(rule, digit)| random.u8(rule.results(*digit))).collect()
    }

    /// The rows, with `S` for the start, `X` for the target and `@` for the marker.
    pub fn drawing(self, marker: Square) -> Vec<String> {
        let glyph = |square| {
            [(marker, "@"), (self.target, "X"), (self.start, "S")]
                .into_iter()
                .find(|(at, _)| *at == square)
                .map_or(".", |(_, glyph)| glyph)
        };
        Square::RANGE
            .map(|row| Square::RANGE.map(|column| glyph(Square { row, column })).collect::<Vec<_>>().join(" "))
            .collect()
    }
}
