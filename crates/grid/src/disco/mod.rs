//! Alien Disco, by Toph Wells: every dancer follows the same moves, through walls and warps.

mod board;
mod dance;
mod debug;
mod glyphs;
mod ide;
mod parse;
mod solve;
mod topics;

pub use board::{Board, Dancers, Direction, Square};
pub use dance::Dance;
pub use debug::debug;
pub use glyphs::Tile;
pub use ide::Disco;
pub use parse::{Puzzle, parse};
pub use solve::{Answer, Search, solve};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../boards/", $name, ".disco")))),*] };
}

/// The boards that come with corelab, easiest first, each with its name.
pub fn bundled() -> Vec<(&'static str, Board)> {
    let files = embedded![
        "warm-up",
        "back-door",
        "two-step",
        "wallflower",
        "conga",
        "long-and-short",
        "side-rooms",
        "cut-in",
        "last-dance"
    ];
    files.into_iter().filter_map(|(name, text)| Some((name, parse(text).board?))).collect()
}
