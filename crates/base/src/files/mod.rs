//! The files that a host hands in. Nothing below a host knows whether they are on a disk.

mod inputs;
mod memory;
mod overlay;
mod watchlist;

use std::ffi::OsStr;
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};

pub use self::inputs::{Inputs, Recorder};
pub use self::memory::MemoryFiles;
pub use self::overlay::Overlay;
pub use self::watchlist::{Watched, Watchlist};
use crate::{FileError, SourceFile};

pub trait Files: Debug + Send + Sync {
    fn read(&self, path: &Path) -> Result<SourceFile, FileError>;

    /// Follows links.
    fn kind(&self, path: &Path) -> io::Result<FileKind>;

    /// The files at any depth that have one of `extensions`, sorted, without hidden files and folders.
    /// A broken link is among them, so that reading it says what is wrong.
    fn list(&self, folder: &Path, extensions: &[&str]) -> Listing;

    /// `path` from the root, spelt as it was.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// The one path that all spellings of a file share, whether or not it exists yet.
    fn identity(&self, path: &Path) -> PathBuf;

    /// A number that stays the same only while the content does, where that is cheaper to learn than the content.
    fn stamp(&self, _path: &Path) -> Option<u64> {
        None
    }

    /// Creates or replaces a file atomically, and any folders that it needs.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError>;

    /// Where corelab may keep what it can do without.
    fn cache_folder(&self) -> Option<PathBuf>;

    /// Where it keeps what the user would miss. A host whose cache is never cleaned needs no other.
    fn data_folder(&self) -> Option<PathBuf> {
        self.cache_folder()
    }

    /// Adds to the end of a text file, or creates it. It is for a cache: a kill may leave a part of `text`.
    fn append(&self, path: &Path, text: &str) -> Result<(), FileError> {
        let old = self.read(path).map(|file| file.text).unwrap_or_default();
        self.write(path, (old + text).as_bytes())
    }

    /// Deletes the files in a cache's `folder` that have gone longest unused, until the rest take at most so many
    /// bytes. Only those that are named by a [`fingerprint`](crate::fingerprint) are ours to delete. Files that end
    /// with their host need no limit.
    fn trim_cache(&self, _folder: &Path, _max_bytes: u64) {}

    /// `path` for a message on the command line: its [`shown_path`](crate::shown_path) from the current folder.
    fn shown(&self, path: &Path) -> PathBuf {
        crate::shown_path(path, &self.absolute(Path::new(".")))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.kind(path).is_ok_and(|kind| kind == FileKind::File)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path).is_ok_and(|kind| kind == FileKind::Folder)
    }

    /// Refuses a pipe or a device, which could keep a server waiting for ever.
    fn read_regular(&self, path: &Path) -> Result<SourceFile, FileError> {
        match self.kind(path) {
            Ok(FileKind::Folder | FileKind::Other) => {
                Err(FileError::Read { path: path.into(), cause: io::Error::other("it is not a regular file") })
            }
            _ => self.read(path),
        }
    }

    /// The files that `path` stands for: itself or, for a folder, its [`list`](Self::list).
    fn sources(&self, path: &Path, extensions: &[&str]) -> Listing {
        if self.is_folder(path) {
            self.list(path, extensions)
        } else {
            Listing { files: vec![path.into()], ..Listing::default() }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    File,
    Folder,
    /// A pipe or a device.
    Other,
}

#[derive(Debug, Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    /// The folders that could not be searched.
    pub unreadable: Vec<(PathBuf, io::Error)>,
    /// These are not followed, since they may lead anywhere.
    pub linked_folders: Vec<PathBuf>,
}

impl Listing {
    pub const LINKED_FOLDER: &str = "it is a link to a folder; name it directly to use the files in it";

    /// In any letter case.
    pub fn wants(path: &Path, extensions: &[&str]) -> bool {
        path.extension().is_some_and(|extension| extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)))
    }

    pub fn hides(name: &OsStr) -> bool {
        name.as_encoded_bytes().starts_with(b".")
    }

    /// Those of `identities` that lie in `folder`, whose own identity is `root`, as `folder` spells them.
    fn among<'a>(
        identities: impl Iterator<Item = &'a PathBuf>,
        (folder, root): (&Path, &Path),
        extensions: &[&str],
    ) -> impl Iterator<Item = PathBuf> {
        let inside = identities.filter_map(move |identity| identity.strip_prefix(root).ok());
        inside
            .filter(|rest| Self::wants(rest, extensions) && !rest.iter().any(Self::hides))
            .map(|rest| folder.join(rest))
    }
}
