use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{FileKind, Files, Listing};
use crate::{FileError, SourceFile};

/// Files for a host with no disk. Relative paths start at the root, and a folder exists while it holds a file.
#[derive(Debug, Default)]
pub struct MemoryFiles(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl MemoryFiles {
    /// From paths and their texts.
    pub fn with<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let empty = Self::default();
        files.into_iter().for_each(|(path, text)| empty.insert(path, text));
        empty
    }

    pub fn insert(&self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) {
        self.contents().insert(self.identity(path.as_ref()), content.into());
    }

    pub fn remove(&self, path: impl AsRef<Path>) {
        self.contents().remove(&self.identity(path.as_ref()));
    }

    fn contents(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> Result<SourceFile, FileError> {
        match self.contents().get(&self.identity(path)) {
            Some(bytes) => SourceFile::read_from(&bytes[..], path),
            None => Err(FileError::Read { path: path.into(), cause: not_found() }),
        }
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let identity = self.identity(path);
        match self.contents().range(identity.clone()..).next() {
            Some((first, _)) if *first == identity => Ok(FileKind::File),
            Some((first, _)) if first.starts_with(&identity) => Ok(FileKind::Folder),
            _ => Err(not_found()),
        }
    }

    fn list(&self, folder: &Path, extensions: &[&str]) -> Listing {
        let files = Listing::among(self.contents().keys(), (folder, &self.identity(folder)), extensions).collect();
        Listing { files, ..Listing::default() }
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        Path::new("/").join(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let mut identity = PathBuf::new();
        for part in self.absolute(path).components() {
            match part {
                Component::ParentDir => drop(identity.pop()),
                part => identity.push(part),
            }
        }
        identity
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.insert(path, bytes);
        Ok(())
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        Some("/.cache".into())
    }
}

fn not_found() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "no such file or folder")
}
