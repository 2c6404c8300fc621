//! The small edits that a search tries: to a word, a line or a constant.

pub(crate) mod constants;
pub(crate) mod layout;
pub(crate) mod lines;
pub mod steps;
pub mod usual;
pub(crate) mod words;

use corelab_base::Edit;

/// An edit that might mend a slip.
pub(crate) struct Guess {
    pub edits: Vec<Edit>,
    /// The logarithm of how much likelier it makes the code, give or take a constant.
    pub odds: f64,
    /// It stays the same when other lines change.
    pub key: String,
}
