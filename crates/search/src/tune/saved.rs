//! What one run of `tune` leaves for the next.

use serde::{Deserialize, Serialize};

use super::Range;
use super::report::Values;
use super::space::Point;

const FORMAT: &str = "corelab-tuning";
const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saved {
    format: String,
    version: u32,
    /// Of all runs so far.
    pub passes: u32,
    /// The best first. They have no scores, since the next run plays them again, perhaps with other code or opponents.
    leaders: Vec<Values>,
}

impl Saved {
    pub(super) fn new(passes: u32, leaders: Vec<Values>) -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION, passes, leaders }
    }

    /// The error says why this is no such file.
    pub fn read(text: &str) -> Result<Self, &'static str> {
        let head: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        match (head["format"] == FORMAT, head["version"].as_u64()) {
            (false, _) => Err("it was not written by `corelab tune --output`"),
            (true, Some(version)) if version > VERSION.into() => Err("it is from a newer corelab"),
            _ => Self::deserialize(head).ok().filter(|saved| saved.passes < u32::MAX / 2).ok_or("it is damaged"),
        }
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    /// A constant that is varied only now keeps its `present` value, and so does one whose value is no longer listed.
    pub(super) fn points(&self, ranges: &[Range], present: &Point) -> Vec<Point> {
        let point = |values: &Values| {
            let value = |(range, present): (&Range, _)| {
                values.get(&range.name).filter(|value| range.holds(value)).unwrap_or(present).clone()
            };
            ranges.iter().zip(present).map(value).collect()
        };
        self.leaders.iter().map(point).collect()
    }
}
