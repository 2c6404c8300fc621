use std::path::PathBuf;
use std::sync::Arc;

use crate::{Config, Encoding, Files, MemoryFiles, SourceFile};

/// A text to analyse, and the circumstances that it is read in.
#[derive(Clone, Debug)]
pub struct Document {
    /// `None` for an untitled buffer.
    pub path: Option<PathBuf>,
    pub text: Arc<str>,
    pub encoding: Encoding,
    pub config: Arc<Config>,
    /// Where the files that it names are found.
    pub files: Arc<dyn Files>,
}

impl Document {
    /// A text with no configuration, and no files round it.
    pub fn from_text(text: &str) -> Self {
        let files = Arc::new(MemoryFiles::default());
        Self { path: None, text: text.into(), encoding: Encoding::default(), config: Arc::default(), files }
    }

    /// A file under the `corelab.toml` nearest to it.
    pub fn from_file(file: &SourceFile, files: Arc<dyn Files>) -> Self {
        Self {
            path: Some(file.path.clone()),
            text: file.text.as_str().into(),
            encoding: file.encoding,
            config: Arc::new(Config::nearest(&*files, &file.path)),
            files,
        }
    }

    /// Other text in the same circumstances, to see what an edit would do.
    pub fn with_text(&self, text: &str) -> Self {
        Self { text: text.into(), ..self.clone() }
    }
}
