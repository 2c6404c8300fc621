//! The values that a search may try.

use std::collections::BTreeSet;
use std::str::FromStr;

/// One constant and its values: `NAME=LO..HI`, both ends included, or `NAME=LO..HI:STEP`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range {
    pub name: String,
    low: i64,
    step: i64,
    count: u64,
}

impl FromStr for Range {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write NAME=LO..HI or NAME=LO..HI:STEP, as in step=1..4000";
        let (name, range) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or(FORM)?;
        let (range, step) = range.split_once(':').unwrap_or((range, "1"));
        let (low, high) = range.split_once("..=").or_else(|| range.split_once("..")).ok_or(FORM)?;
        let number = |text: &str| {
            let number = text.trim().parse::<i32>();
            number.map(i64::from).map_err(|_| "LO, HI and STEP must be whole numbers of at most nine digits")
        };
        let (low, high, step) = (number(low)?, number(high)?, number(step)?);
        match () {
            () if low > high => Err("LO must not be above HI"),
            () if step < 1 => Err("STEP must be at least 1"),
            () => Ok(Self { name: name.trim().to_owned(), low, step, count: ((high - low) / step + 1) as u64 }),
        }
    }
}

impl Range {
    fn nth(&self, index: u64) -> i64 {
        self.low + index as i64 * self.step
    }

    pub(super) fn contains(&self, value: i64) -> bool {
        (self.low..=self.nth(self.count - 1)).contains(&value) && (value - self.low) % self.step == 0
    }
}

/// A value for each range.
pub(super) type Point = Vec<i64>;

/// SplitMix64. It is written out because a seed must give the same search in every version.
pub(super) struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % bound
    }
}

/// How many points there are, or `u64::MAX`.
pub(super) fn size(ranges: &[Range]) -> u64 {
    ranges.iter().fold(1, |size, range| size.saturating_mul(range.count))
}

/// Every point, or `count` random ones if there are more.
pub(super) fn sample(ranges: &[Range], count: usize, random: &mut Random) -> BTreeSet<Point> {
    if size(ranges) <= count as u64 {
        let point = |mut index: u64| {
            let value = |range: &Range| {
                let value = range.nth(index % range.count);
                index /= range.count;
                value
            };
            ranges.iter().map(value).collect()
        };
        return (0..size(ranges)).map(point).collect();
    }
    let mut points = BTreeSet::new();
    while points.len() < count {
        points.insert(ranges.iter().map(|range| range.nth(random.below(range.count))).collect());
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
        point[which] = match attempt / parents.len() % 2 {
            0 => range.nth(random.below(range.count)),
            _ => point[which] + (random.below(17) as i64 - 8) * range.step,
        };
        if range.contains(point[which]) {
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

    #[test]
    fn a_small_space_is_covered() {
        let points = sample(&ranges(&["a=-1..0", "b=4..13:4"]), 6, &mut Random(0));
        assert_eq!(Vec::from_iter(points), [[-1, 4], [-1, 8], [-1, 12], [0, 4], [0, 8], [0, 12]]);
    }

    #[test]
    fn samples_and_mutations_stay_in_range() {
        let ranges = ranges(&["a=-2000000000..2000000000", "b=4..40:4", "c=0..2000000000", "d=0..2000000000"]);
        let parents = Vec::from_iter(sample(&ranges, 50, &mut Random(1)));
        let children = mutations(&ranges, &parents[..2], 50, &mut Random(2));
        assert_eq!((parents.len(), children.len()), (50, 50));
        for point in parents.iter().chain(&children) {
            assert!(ranges.iter().zip(point).all(|(range, &value)| range.contains(value)), "{point:?}");
        }
    }

    #[test]
    fn malformed_ranges_are_refused() {
        for text in ["step", "=1..2", "step=1", "step=2..1", "step=1..2:0", "step=a..b", "step=1..99999999999"] {
            assert!(text.parse::<Range>().is_err(), "{text}");
        }
    }
}
