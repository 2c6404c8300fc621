//! ProGame 0, by SMWAgent09AF: a few digits move a marker, after the level has replaced some at random.

mod debug;
mod ide;
mod odds;
mod parse;
mod rules;
mod topics;

pub use debug::debug;
pub use ide::ProGame;
pub use odds::{Chance, Odds};
pub use parse::{Puzzle, parse};
pub use rules::{CAMPAIGN, Course, Rule, Square, spaced};
