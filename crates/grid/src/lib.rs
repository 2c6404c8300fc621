//! Two puzzles whose programs are lists of moves: Toph Wells's Alien Disco and SMWAgent09AF's
//! ProGame 0. This crate is internal to corelab.

pub mod disco;
mod editing;
pub mod progame;
mod replay;
pub mod reports;
mod words;

pub use disco::Disco;
pub use progame::ProGame;
