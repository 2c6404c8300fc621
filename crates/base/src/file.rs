use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Diagnostic, Encoding, Span};

/// The largest source file that is read. Real warriors stay below 50 KB.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;

const MAX_SOURCE_LINES: usize = 100_000;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is larger than the limit of 1 MiB for a source file", path.display())]
    TooLarge { path: PathBuf },
}

impl FileError {
    /// With its path [as seen](crate::shown_path) from `folder`.
    pub fn shown_from(mut self, folder: &Path) -> Self {
        let (Self::Read { path, .. } | Self::Write { path, .. } | Self::TooLarge { path }) = &mut self;
        *path = crate::shown_path(path, folder);
        self
    }
}

impl From<FileError> for String {
    fn from(error: FileError) -> Self {
        error.to_string()
    }
}

/// A decoded text file.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    pub encoding: Encoding,
}

impl SourceFile {
    /// A text that was never bytes, such as an editor's.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), encoding: Encoding::default() }
    }

    /// Reads a stream, such as standard input, that messages will call `path`.
    pub fn read_from(reader: impl Read, path: &Path) -> Result<Self, FileError> {
        let mut bytes = Vec::new();
        let read = reader.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|cause| FileError::Read { path: path.into(), cause })?;
        if bytes.len() > MAX_SOURCE_BYTES {
            return Err(FileError::TooLarge { path: path.into() });
        }
        let (text, encoding) = Encoding::decode(&bytes);
        Ok(Self { path: path.into(), text, encoding })
    }

    /// `text` in this file's encoding.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, FileError> {
        self.encoding.encode(text).ok_or_else(|| FileError::Write {
            path: self.path.clone(),
            cause: io::Error::other("the new text has a character that the file's encoding cannot store"),
        })
    }
}

/// The error for a text that no language should try to read: too large, or binary.
pub fn screen(text: &str) -> Option<Diagnostic> {
    // Counted in characters, so that no file small enough to read is refused once decoded.
    if text.len() > MAX_SOURCE_BYTES && text.chars().nth(MAX_SOURCE_BYTES).is_some() {
        return Some(Diagnostic::error("limit", Span::at(0), "this file is larger than the limit of 1 MiB"));
    }
    let line_ends = |end: u8| text.bytes().filter(|byte| *byte == end).count();
    if text.len() > MAX_SOURCE_LINES && line_ends(b'\n').max(line_ends(b'\r')) > MAX_SOURCE_LINES {
        return Some(Diagnostic::error("limit", Span::at(0), "this file has more than the limit of 100,000 lines"));
    }
    // Old files end in NUL padding, and a few hold stray control bytes in their comments.
    let content = text.trim_end_matches('\0').as_bytes();
    let sample = &content[..content.len().min(8192)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31 | 127)).count();
    let is_binary = (controls >= 3 && controls * 20 > sample.len()) || (content.is_empty() && !text.is_empty());
    is_binary.then(|| Diagnostic::error("binary-file", Span::at(0), "this is a binary file, not source text"))
}
