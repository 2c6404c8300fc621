//! A round of Core War as a machine for the debugger.

mod copies;
mod explanations;
mod expressions;
mod launch;
mod ledger;
mod machine;
mod opening;
mod picture;
mod preview;
mod roster;
mod series;
mod story;
mod variables;
mod why;

pub use launch::debug;
pub(crate) use machine::Battle;
pub use picture::{Picture, picture};
pub use why::{Why, why};
