use std::fs::{self, File};
use std::io::{self, Read, Write};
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

/// A decoded text file.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    pub encoding: Encoding,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
        Self::read_from(file, path)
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
            cause: io::Error::other("the new text has a character that its encoding lacks"),
        })
    }

    /// Fails now where [`Self::rewrite`] would refuse the file, for callers with long work in between.
    pub fn ensure_rewritable(&self) -> Result<(), FileError> {
        let checked = fs::metadata(&self.path).and_then(|metadata| ensure_replaceable(&metadata));
        checked.map_err(|cause| FileError::Write { path: self.path.clone(), cause })
    }

    /// Replaces the file's content atomically, in the encoding that it had.
    pub fn rewrite(&self, text: &str) -> Result<(), FileError> {
        write_atomically(&self.path, &self.encode(text)?)
    }
}

/// Creates or replaces a file so that a kill or a full disk leaves the old content or the new.
///
/// A symbolic link is followed, the permissions stay, and a read-only file is refused. So is a file
/// with several hard links, since no atomic replacement can keep them together.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, bytes).map_err(|cause| FileError::Write { path: path.into(), cause })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&target).ok();
    if let Some(old) = &old {
        ensure_replaceable(old)?;
    }
    let folder = target.parent().unwrap_or(&target);
    // Opened by hand so that a new file gets the user's usual permissions, not a secret's.
    let mut staged = tempfile::Builder::new().prefix(".corelab-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = &old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else becomes its owner, as with any editor.
            let _ = fchown(staged.as_file(), Some(old.uid()), Some(old.gid()));
        }
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_all()?;
    staged.persist(&target)?;
    Ok(())
}

fn ensure_replaceable(file: &fs::Metadata) -> io::Result<()> {
    if !file.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if file.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(file) > 1 {
        return Err(io::Error::other("it has other hard links, which replacing it would cut off"));
    }
    Ok(())
}

/// The files that `path` stands for: itself, or those below it with one of `extensions`, in any
/// letter case, sorted. Hidden files and folders are passed over.
pub fn sources_below(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible) {
        let entry = entry
            .map_err(|error| FileError::Read { path: error.path().unwrap_or(path).into(), cause: error.into() })?;
        let extension = entry.path().extension().unwrap_or_default();
        if extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)) && entry.path().is_file() {
            found.push(entry.into_path());
        }
    }
    Ok(found)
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
