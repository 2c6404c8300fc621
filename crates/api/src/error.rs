use corelab_base::{Diagnostic, Faulty, FileError, LineIndex};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request is at fault.
    #[error("{0}")]
    Usage(String),
    /// A program is at fault, or what came of it.
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Faulty(#[from] Faulty),
    #[error(transparent)]
    File(#[from] FileError),
}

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
        let message = error.help.iter().fold(error.message.clone(), |message, help| format!("{message}\n{help}"));
        Self { message, line: LineIndex::new(text).line_of(error.span.start) + 1 }
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Input(message)
    }
}

impl From<corelab_arena::Error> for Error {
    fn from(error: corelab_arena::Error) -> Self {
        match error {
            corelab_arena::Error::Usage(message) => Self::Usage(message),
            corelab_arena::Error::Input(message) => Self::Input(message),
            corelab_arena::Error::Match(error) => Self::Usage(error.to_string()),
            corelab_arena::Error::File(error) => Self::File(error),
        }
    }
}
