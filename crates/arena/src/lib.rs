//! Many matches at once: benchmarks, tournaments and the tuning of constants. It prints nothing.
//!
//! This crate serves the `corelab` binary, and its interface may change with any version.

pub mod bench;
pub mod bundled;
mod entrant;
mod estimate;
pub mod losses;
mod measure;
mod play;
mod scorer;
pub mod tournament;
pub mod tune;

pub use entrant::{Entrant, LeftOut, Lineup, ReadFile};
pub use estimate::{Estimate, Record};
pub use measure::measure;
pub use play::{Terms, play_in_waves};
pub use scorer::WarriorScorer;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request is at fault.
    #[error("{0}")]
    Usage(String),
    /// The warriors or the results are at fault.
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Match(#[from] corelab_mars::MatchError),
    #[error(transparent)]
    File(#[from] corelab_source::FileError),
}

/// Runs the example of the manual's page on the libraries.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;
