use std::path::PathBuf;
use std::sync::Arc;

use corelab_source::{Config, Encoding, SourceFile};

/// A text to analyse, and the circumstances that it is read in.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// `None` for an untitled buffer.
    pub path: Option<PathBuf>,
    pub text: Arc<str>,
    pub encoding: Encoding,
    pub config: Arc<Config>,
}

impl Document {
    /// A text with no file and no configuration.
    pub fn from_text(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A file under the `corelab.toml` nearest to it.
    pub fn from_file(file: &SourceFile) -> Self {
        Self {
            path: Some(file.path.clone()),
            text: file.text.as_str().into(),
            encoding: file.encoding,
            config: Arc::new(Config::nearest(&file.path)),
        }
    }

    /// Other text in the same circumstances, to see what an edit would do.
    pub fn with_text(&self, text: &str) -> Self {
        Self { text: text.into(), ..self.clone() }
    }
}
