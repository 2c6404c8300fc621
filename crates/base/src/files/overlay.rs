use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileKind, Files, Listing};
use crate::{FileError, Order, SourceFile};

/// Unsaved texts that lie over other files. A copy keeps the texts as they were.
#[derive(Clone, Debug)]
pub struct Overlay {
    saved: Arc<dyn Files>,
    /// By identity, so that a text is found however its path is spelt.
    texts: BTreeMap<PathBuf, Arc<str>>,
}

impl Overlay {
    pub fn new(saved: Arc<dyn Files>) -> Self {
        Self { saved, texts: BTreeMap::new() }
    }

    pub fn insert(&mut self, identity: PathBuf, text: Arc<str>) {
        self.texts.insert(identity, text);
    }

    fn text(&self, path: &Path) -> Option<&Arc<str>> {
        if self.texts.is_empty() { None } else { self.texts.get(&self.identity(path)) }
    }
}

impl Files for Overlay {
    fn read(&self, path: &Path) -> Result<SourceFile, FileError> {
        self.text(path).map_or_else(|| self.saved.read(path), |text| Ok(SourceFile::new(path, &**text)))
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        // Most missing files are ruled out by their names, which is far cheaper than by their identities.
        let is_unsaved =
            || self.texts.keys().any(|known| known.file_name() == path.file_name()) && self.text(path).is_some();
        self.saved.kind(path).or_else(|missing| if is_unsaved() { Ok(FileKind::File) } else { Err(missing) })
    }

    fn list(&self, folder: &Path, extensions: &[&str]) -> Listing {
        let mut listing = self.saved.list(folder, extensions);
        listing.files.extend(Listing::among(self.texts.keys(), (folder, &self.identity(folder)), extensions));
        listing.files.order();
        listing.files.dedup();
        listing
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        self.saved.absolute(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.saved.identity(path)
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        self.saved.stamp(path).filter(|_| self.text(path).is_none())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.saved.write(path, bytes)
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        self.saved.cache_folder()
    }

    fn data_folder(&self) -> Option<PathBuf> {
        self.saved.data_folder()
    }

    fn append(&self, path: &Path, text: &str) -> Result<(), FileError> {
        self.saved.append(path, text)
    }

    fn trim_cache(&self, folder: &Path, max_bytes: u64) {
        self.saved.trim_cache(folder, max_bytes);
    }
}
