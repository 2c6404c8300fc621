//! What is known of one document's earlier versions.

use std::sync::Arc;
use std::time::Duration;

use corelab_api::history::{History, Intent};
use corelab_api::score::{Change, Score};

#[derive(Default)]
pub struct Past {
    pub history: History,
    /// What its file held when we last looked. Another window may write it too.
    pub stored: Option<History>,
    /// The latest draft, and when it will have rested.
    pub draft: Option<(Arc<str>, Duration)>,
    /// What the client has said of the save that is coming.
    pub next_save: Option<Intent>,
}

impl Past {
    /// A text that had no baseline when it was scored may have become it since.
    pub fn recognise(&self, score: &mut Score, text: &str, hill: &str) {
        if self.history.baseline(text, hill).is_some_and(|baseline| baseline.text == text) {
            score.change.get_or_insert(Change::SameCode);
        }
    }
}
