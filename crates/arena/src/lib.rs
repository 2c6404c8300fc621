//! Work that plays many rounds: battles, benchmarks, tournaments and challenges. Each gives a typed report, which a
//! host draws or serialises.
//!
//! This crate serves the `corelab` binary, and its interface may change with any version.

pub mod battle;
pub mod bench;
mod benchmark;
pub mod bundled;
pub mod challenge;
mod duel;
mod entrant;
mod estimate;
mod luck;
mod measure;
mod pair;
mod play;
pub mod population;
pub mod profile;
mod random;
pub mod referee;
mod replays;
mod terms;
pub mod tournament;

pub use benchmark::{Benchmark, LostRound, Opponents};
pub use duel::Duel;
pub use entrant::{Candidates, Entrant, LeftOut, Lineup, short};
pub use estimate::{Estimate, Percentages, Points, Record, Rounded, mean_score};
pub use pair::{Pair, keys, reads_pspace};
pub use play::play_in_waves;
pub use random::Random;
pub use terms::{Placements, Terms};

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
    File(#[from] corelab_base::FileError),
    #[error(transparent)]
    Faulty(#[from] corelab_base::Faulty),
}

impl Error {
    /// Its message for the author of the warrior at `path`, with paths that start at the warrior's folder.
    pub fn shown_beside(self, path: &std::path::Path) -> String {
        let folder = path.parent().unwrap_or(path);
        corelab_base::wording::printable(&match self {
            Self::File(error) => error.shown_from(folder).to_string(),
            Self::Faulty(mut faulty) => {
                faulty.path = corelab_base::shown_path(&faulty.path, folder);
                faulty.to_string()
            }
            other => other.to_string(),
        })
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Input(message)
    }
}

/// Runs the example of the manual's page on the libraries.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/reference/library.md")]
struct LibraryPage;
