//! The values that a search may try.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use corelab_arena::Random;
use serde::{Deserialize, Serialize};

/// One constant and its values: `NAME=` and a list, with commas, of numbers, `LO..HI`, `LO..HI:STEP` and other texts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range {
    pub name: String,
    runs: Vec<Run>,
    texts: Vec<String>,
    /// Of the values in the runs.
    numbers: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Number(i64),
    /// Such as an opcode, a mode or a label.
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

/// Evenly spaced values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    low: i64,
    step: i64,
    count: u64,
}

const FORM: &str = "write NAME=LO..HI, NAME=LO..HI:STEP or a list, as in step=1..4000 or op=mov,add";

impl FromStr for Range {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, list) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or(FORM)?;
        // A mistake in a number or a range must not pass for text.
        let is_numeric = |item: &&str| {
            item.contains("..")
                || item.chars().all(|next| next.is_ascii_digit() || "+-: ".contains(next))
                    && !item.trim_start_matches(['+', '-']).contains(['+', '-'])
        };
        let (runs, texts): (Vec<_>, Vec<_>) = list.split(',').map(str::trim).partition(is_numeric);
        if texts.iter().any(|text| text.contains(|next: char| next == ';' || next.is_control())) {
            return Err("a value cannot contain a comment or a line break");
        }
        let runs: Vec<Run> = runs.into_iter().map(str::parse).collect::<Result<_, _>>()?;
        let (numbers, texts) = (runs.iter().map(|run| run.count).sum(), texts.into_iter().map(str::to_owned).collect());
        Ok(Self { name: name.trim().to_owned(), runs, texts, numbers })
    }
}

impl FromStr for Run {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (range, step) = text.split_once(':').filter(|_| text.contains("..")).unwrap_or((text, "1"));
        let (low, high) = range.split_once("..=").or_else(|| range.split_once("..")).unwrap_or((range, range));
        let number = |text: &str| {
            let number = text.trim().parse::<i32>();
            number.map(i64::from).map_err(|_| "values and steps must be whole numbers of at most nine digits")
        };
        let (low, high, step) = (number(low)?, number(high)?, number(step)?);
        match () {
            () if low > high => Err("LO must not be above HI"),
            () if step < 1 => Err("STEP must be at least 1"),
            () => Ok(Self { low, step, count: ((high - low) / step + 1) as u64 }),
        }
    }
}

impl Range {
    fn count(&self) -> u64 {
        self.numbers + self.texts.len() as u64
    }

    pub(super) fn has_text(&self) -> bool {
        !self.texts.is_empty()
    }

    pub(super) fn holds(&self, value: &Value) -> bool {
        self.position(value).is_some()
    }

    /// `index` is below the count.
    fn nth(&self, mut index: u64) -> Value {
        let holds_it = |run: &&Run| index.checked_sub(run.count).map(|rest| index = rest).is_none();
        match self.runs.iter().find(holds_it) {
            Some(run) => Value::Number(run.low + index as i64 * run.step),
            None => Value::Text(self.texts[index as usize].clone()),
        }
    }

    fn position(&self, value: &Value) -> Option<u64> {
        let value = match value {
            Value::Number(number) => *number,
            Value::Text(text) => return Some(self.numbers + self.texts.iter().position(|other| other == text)? as u64),
        };
        let mut before = 0;
        self.runs.iter().find_map(|run| {
            let index = u64::try_from((value - run.low) / run.step).ok();
            let index = index.filter(|index| *index < run.count && (value - run.low) % run.step == 0);
            before += run.count;
            index.map(|index| before - run.count + index)
        })
    }

    /// So many places on from `value`.
    fn near(&self, value: &Value, places: i64) -> Option<Value> {
        self.position(value)?
            .checked_add_signed(places)
            .filter(|index| *index < self.count())
            .map(|index| self.nth(index))
    }
}

/// A value for each range.
pub(super) type Point = Vec<Value>;

/// How many points there are, or `u64::MAX`.
pub(super) fn size(ranges: &[Range]) -> u64 {
    ranges.iter().fold(1, |size, range| size.saturating_mul(range.count()))
}

/// Every point, or `count` random ones if there are more.
pub(super) fn sample(ranges: &[Range], count: usize, random: &mut Random) -> BTreeSet<Point> {
    if size(ranges) <= count as u64 {
        let point = |mut index: u64| {
            let value = |range: &Range| {
                let value = range.nth(index % range.count());
                index /= range.count();
                value
            };
            ranges.iter().map(value).collect()
        };
        return (0..size(ranges)).map(point).collect();
    }
    let mut points = BTreeSet::new();
    // A list may repeat its values, and then have fewer points than it seems to.
    for _ in 0..count * 100 {
        if points.len() == count {
            break;
        }
        points.insert(ranges.iter().map(|range| range.nth(random.below(range.count()))).collect());
    }
    points
}

/// Up to `count` points that each differ from a parent in one value. Half move a little, since some constants are
/// smooth, and half anywhere, since neighbouring step sizes have nothing in common.
pub(super) fn mutations(ranges: &[Range], parents: &[Point], count: usize, random: &mut Random) -> BTreeSet<Point> {
    let mut points = BTreeSet::new();
    for (attempt, parent) in parents.iter().cycle().take(4 * count).enumerate() {
        if points.len() == count {
            break;
        }
        let which = random.below(ranges.len() as u64) as usize;
        let (range, mut point) = (&ranges[which], parent.clone());
        let value = match attempt / parents.len() % 2 {
            0 => Some(range.nth(random.below(range.count()))),
            _ => range.near(&point[which], random.below(17) as i64 - 8),
        };
        if let Some(value) = value {
            point[which] = value;
            points.insert(point);
        }
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranges(texts: &[&str]) -> Vec<Range> {
        texts.iter().map(|text| text.parse().unwrap()).collect()
    }

    fn written(points: BTreeSet<Point>) -> String {
        Vec::from_iter(points.iter().map(|point| Vec::from_iter(point.iter().map(Value::to_string)).join(" ")))
            .join(", ")
    }

    #[test]
    fn a_small_space_is_covered() {
        let points = sample(&ranges(&["a=-1..0", "b=4..13:4"]), 6, &mut Random(0));
        assert_eq!(written(points), "-1 4, -1 8, -1 12, 0 4, 0 8, 0 12");
    }

    #[test]
    fn a_list_mixes_numbers_ranges_and_texts() {
        let points = sample(&ranges(&["a=9, -3,<,20..30:5,mov.i,4-1"]), 8, &mut Random(0));
        assert_eq!(written(points), "-3, 9, 20, 25, 30, 4-1, <, mov.i");
        assert_eq!(sample(&ranges(&["a=1,1,1,2"]), 3, &mut Random(0)).len(), 2);
    }

    #[test]
    fn samples_and_mutations_stay_in_range() {
        let ranges = ranges(&["a=-2000000000..2000000000", "b=1,4..40:4,77", "c=0..2000000000", "d=0..2000000000"]);
        let parents = Vec::from_iter(sample(&ranges, 50, &mut Random(1)));
        let children = mutations(&ranges, &parents[..2], 50, &mut Random(2));
        assert_eq!((parents.len(), children.len()), (50, 50));
        for point in parents.iter().chain(&children) {
            assert!(ranges.iter().zip(point).all(|(range, value)| range.holds(value)), "{point:?}");
        }
    }

    #[test]
    fn malformed_ranges_are_refused() {
        for text in [
            "step",
            "=1..2",
            "step=",
            "step=1,",
            "step=1:2",
            "step=2..1",
            "step=1..2:0",
            "step=a..b",
            "step=1..99999999999",
        ] {
            assert!(text.parse::<Range>().is_err(), "{text}");
        }
    }
}
