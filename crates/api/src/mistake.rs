use corelab_base::{Diagnostic, LineIndex};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The first error in a file.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Mistake {
    /// With its help.
    pub message: String,
    /// From 1.
    pub line: usize,
}

impl Mistake {
    pub fn new(error: &Diagnostic, text: &str) -> Self {
        Self { message: error.in_full(), line: LineIndex::new(text).line_of(error.span.start) + 1 }
    }
}
