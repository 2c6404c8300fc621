//! Pictures of a machine's state. docs/reference/debug-adapter.md gives their JSON.

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum View {
    Core(CoreView),
    Court(CourtView),
    Board(BoardView),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoreView {
    /// By address.
    pub cells: Vec<Mark>,
    /// For each thread, the distinct addresses of the processes that run soonest.
    pub markers: Vec<Vec<usize>>,
}

/// Who touched a cell last, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Loaded,
    Read,
    Written,
    Executed,
}

impl Mark {
    /// `thread` is below 63.
    pub const fn new(thread: usize, touch: Touch) -> Self {
        Self((thread as u8 + 1) << 2 | touch as u8)
    }

    /// `None` for a cell that nobody has touched.
    pub fn thread(self) -> Option<usize> {
        usize::from(self.0 >> 2).checked_sub(1)
    }

    pub fn touch(self) -> Touch {
        [Touch::Loaded, Touch::Read, Touch::Written, Touch::Executed][usize::from(self.0 & 3)]
    }

    pub const fn byte(self) -> u8 {
        self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct CourtView {
    /// How many positions there are. The basket is at the last.
    pub positions: u8,
    pub players: Vec<Player>,
    pub ball: u8,
    /// What the last instruction did on the court, or tried to.
    pub last: Option<Play>,
    /// The player who has just taken the ball.
    pub thief: Option<&'static str>,
    /// Those that are not positions on the court.
    pub registers: Vec<Register>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Play {
    Run { from: u8, to: u8 },
    Pass { from: u8, to: u8 },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Player {
    pub name: &'static str,
    /// On the team that the program controls.
    pub ours: bool,
    pub position: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Register {
    pub name: &'static str,
    pub value: i64,
}

/// Squares are `[row, column]`, from 0 at the top left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct BoardView {
    pub rows: usize,
    pub columns: usize,
    /// The number that the game gives to its first row and column.
    pub origin: usize,
    pub walls: Vec<[usize; 2]>,
    pub targets: Vec<[usize; 2]>,
    pub pieces: Vec<[usize; 2]>,
    pub warps: Vec<Warp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Warp {
    pub square: [usize; 2],
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}
