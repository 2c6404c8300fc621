use std::sync::Arc;

use crate::{Clock, Files, ManualClock, MemoryFiles};

/// All that a session knows of the world outside it.
#[derive(Clone, Debug)]
pub struct Host {
    pub files: Arc<dyn Files>,
    pub clock: Arc<dyn Clock>,
}

impl Host {
    /// A host with only these files, whose clock stands still.
    pub fn with<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self { files: Arc::new(MemoryFiles::with(files)), clock: Arc::new(ManualClock::default()) }
    }
}
