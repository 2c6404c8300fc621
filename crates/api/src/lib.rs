//! All that a user can ask of corelab in more than one host, as typed requests and replies. A command parses flags, runs
//! an [`Operation`] and draws its reply; the language server and the browser only carry it. This crate is internal to
//! corelab.

pub mod battle;
pub mod check;
pub mod course;
pub mod files;
pub mod glossary;
pub mod hills;
pub mod history;
pub mod improve;
mod languages;
pub mod launch;
mod mistake;
mod operation;
pub mod opponents;
mod program;
pub mod reports;
pub mod requests;
pub mod score;
pub mod sharing;
pub mod testing;

pub use corelab_arena::Error;
pub use languages::{Kind, languages, sound_config};
pub use mistake::Mistake;
pub use operation::{Context, Operation};
pub use program::{Program, require_code, stage};
