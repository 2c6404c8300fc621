//! Searches for a better warrior: `improve` by any edit to its source, `tune` by the values that the user lists, and
//! `evolve` by breeding many. This crate is internal to corelab.

mod confirm;
mod draft;
pub mod edits;
pub mod evolve;
mod guard;
pub mod improve;
mod job;
mod lead;
pub mod opponents;
pub mod parts;
mod race;
mod sparring;
pub mod tune;
pub mod worth;

pub use corelab_arena::Error;
pub use draft::Hunk;
pub use job::{Job, Objective};
