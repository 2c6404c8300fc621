//! A profile as data. Lines and cycles count from 1, and cells from the warrior's first.

use serde::Serialize;
use ts_rs::TS;

use super::{Ending, Strategy};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Profile {
    pub hill: &'static str,
    pub alive: bool,
    pub cycles: u64,
    /// At the end.
    pub processes: usize,
    pub death: Option<Death>,
    pub boot: Option<Boot>,
    pub strategies: Vec<Strategy>,
    /// Those that make an instruction, in order.
    pub lines: Vec<Line>,
    pub scans: Vec<Scan>,
    pub steps: Vec<Step>,
    /// Empty unless it reads P-space.
    pub after: Vec<After>,
}

/// What it does alone in a later round, where that differs from what it does after a shorter streak of the same ending.
#[derive(Clone, Debug, Serialize, TS)]
pub struct After {
    pub ending: Ending,
    /// How many rounds in a row had it.
    pub streak: usize,
    pub alive: bool,
    pub cycles: u64,
    pub death: Option<Death>,
    /// The line that ran most, and the nearest label at or above it.
    pub busiest_line: Option<usize>,
    pub part: Option<String>,
    /// Those that run now, and did not in the first round.
    pub new_lines: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Death {
    #[serde(flatten)]
    pub place: crate::reports::Death,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Boot {
    /// The last that ran the code where it was loaded, before every process had moved on.
    pub cycle: u32,
    /// The first copy of a line that ran, and its cell.
    pub line: usize,
    pub cell: u32,
}

/// It stands for every cell that holds it, loaded or copied.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(rename = "ProfiledLine")]
pub struct Line {
    pub line: usize,
    pub executed: u64,
    pub first_cycle: Option<u32>,
    /// How many copies of it ran, besides the loaded one.
    pub copies: u64,
    /// Of processes, on it or straight after it.
    pub deaths: u64,
    /// How many of those it sent into empty core.
    pub strays: u64,
    pub self_hit: Option<SelfHit>,
}

/// The warrior changes more than the numbers of a cell that holds a line, and afterwards runs that cell.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct SelfHit {
    pub cycle: u32,
    /// `None` if the instruction that wrote is a copy of no line.
    pub by_line: Option<usize>,
    pub cell: u32,
    /// When that cell next ran.
    pub run_cycle: u32,
    /// The process died there.
    pub fatal: bool,
    /// An author would want it pointed out.
    pub telling: bool,
}

/// A cell that is tested early on, and what happens when a target stands there.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Scan {
    pub line: usize,
    pub cell: u32,
    pub cycle: u32,
    pub attacked: bool,
    /// The first write near the cell. After a miss, it is the first that the target brought about anywhere.
    pub attack: Option<Attack>,
    /// It is missed, but not with a target on the few cells on each side too.
    pub attacked_if_wide: bool,
    /// Of the instruction in the warrior's code.
    #[serde(skip)]
    pub(crate) index: usize,
    /// The instruction is no part of a loop, and the cell is no blank that several are compared with.
    #[serde(skip)]
    pub(crate) is_unrolled: bool,
    /// The warrior reacts to it with bombs that land somewhere else.
    #[serde(skip)]
    pub(crate) bombs_elsewhere: bool,
    /// It is part of a loop, and neither it nor an earlier cell of a loop is attacked even if wide and given time.
    #[serde(skip)]
    pub(crate) is_never_attacked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Attack {
    pub cell: u32,
    /// In cycles after the test.
    pub delay: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    Bombs,
    Scans,
}

/// Lines whose targets move on by the same distance at each turn of a loop.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ProfiledStep")]
pub struct Step {
    pub kind: StepKind,
    pub lines: Vec<usize>,
    pub step: i64,
    /// Each line's targets come to be every so many cells.
    pub modulus: u32,
    /// The targets of all the lines together come to lie at most so many cells apart.
    #[serde(skip)]
    pub(crate) spacing: u32,
    /// The first so many targets of all the lines together
    pub early_targets: u32,
    /// leave at most this many cells in a row untouched,
    pub widest_gap: u32,
    /// where targets spread evenly would leave this many.
    pub even_gap: u32,
    pub reaches_own_code: Option<Return>,
}

/// A target that is a cell of the warrior that runs, or is still to run.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Return {
    pub cycle: u32,
    pub line: usize,
}
