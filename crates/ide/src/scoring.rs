use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use crate::Document;

/// Slow work that rates a document when it is saved. The server runs it off its own thread.
pub trait Scorer: Send + Sync {
    /// The id of the language that it rates.
    fn language(&self) -> &'static str;

    /// `Ok(None)` when cancelled or when there is nothing to rate, as in a document with errors.
    fn score(&self, document: &Document, control: &JobControl<'_>) -> Result<Option<Score>, String>;
}

pub struct JobControl<'a> {
    pub cancelled: &'a AtomicBool,
    /// Takes the work done and the work in all.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub value: f64,
    /// What it was measured against, such as `12 opponents on 94nop`.
    pub basis: String,
    /// A hash of all that decides the score, other than the document. Only scores that share it are compared.
    pub conditions: u64,
    pub lost_round: Option<LostRound>,
}

/// The launch fields that replay one round which the document lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LostRound {
    pub opponent_name: String,
    pub opponent: PathBuf,
    pub seed: u64,
    pub round: u64,
}
