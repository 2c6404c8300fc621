//! A round of Core War as a machine for the debugger.

mod chronicle;
mod copies;
mod explanations;
mod expressions;
mod launch;
mod ledger;
mod machine;
mod opening;
mod preview;
mod roster;
mod variables;

pub use launch::debug;
pub(crate) use machine::Battle;
