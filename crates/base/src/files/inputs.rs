//! An answer knows its inputs: whatever it asked of the files is noted, and can be asked again.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{FileKind, Files, Listing};
use crate::{FileError, SourceFile};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Question {
    Content(PathBuf),
    Kind(PathBuf),
    List(PathBuf, Vec<String>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Reply {
    pub identity: PathBuf,
    pub digest: u64,
    stamp: Option<u64>,
}

/// What some work has learnt from the files so far. Copies share it.
#[derive(Clone, Debug, Default)]
pub struct Inputs(Arc<Mutex<BTreeMap<Question, Reply>>>);

/// For work that is done by another instance of the same build. JSON has no such keys, so it is a list.
impl Serialize for Inputs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.replies().iter())
    }
}

impl<'de> Deserialize<'de> for Inputs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Arc::new(Mutex::new(Vec::deserialize(deserializer)?.into_iter().collect()))))
    }
}

impl Inputs {
    /// As in a [`Recorder`], the first reply stands.
    pub fn add(&self, more: &Self) {
        let (more, mut replies) = (more.replies().clone(), self.replies());
        for (question, reply) in more {
            replies.entry(question).or_insert(reply);
        }
    }

    /// Whether the work looked for the file with this identity.
    pub fn include(&self, identity: &Path) -> bool {
        self.replies().values().any(|reply| reply.identity == identity)
    }

    /// Whether the work would learn anything else from `files`.
    pub fn differ_in(&self, files: &dyn Files) -> bool {
        self.differ_where(|_| true, files)
    }

    /// The same for a change that can only have been to the file with this identity. It costs
    /// nothing unless the work looked there.
    pub fn differ_at(&self, identity: &Path, files: &dyn Files) -> bool {
        self.differ_where(|reply| reply.identity == identity, files)
    }

    /// The files and folders that the work looked at, in order.
    pub fn paths(&self) -> Vec<PathBuf> {
        let path = |question: &Question| match question {
            Question::Content(path) | Question::Kind(path) | Question::List(path, _) => path.clone(),
        };
        self.replies().keys().map(path).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The same for work that learnt the same.
    pub fn digest(&self) -> u64 {
        digest(self.replies().values().map(|reply| reply.digest).collect::<Vec<_>>())
    }

    /// Asks without holding the lock, so that a slow disk keeps no other thread waiting.
    fn differ_where(&self, is_suspect: impl Fn(&Reply) -> bool, files: &dyn Files) -> bool {
        let copy = |(question, reply): (&Question, &Reply)| (question.clone(), reply.clone());
        let mut suspects: Vec<_> = self.replies().iter().filter(|(_, reply)| is_suspect(reply)).map(copy).collect();
        let differ = suspects.iter_mut().any(|(question, reply)| reply.differs(question, files));
        self.replies().extend(suspects);
        differ
    }

    pub(super) fn replies(&self) -> MutexGuard<'_, BTreeMap<Question, Reply>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Reply {
    pub fn differs(&mut self, question: &Question, files: &dyn Files) -> bool {
        match question {
            Question::Content(path) => {
                let stamp = files.stamp(path);
                let is_untouched = stamp.is_some() && stamp == self.stamp;
                let is_same = is_untouched || content_digest(&files.read_regular(path)) == self.digest;
                if is_same {
                    self.stamp = stamp;
                }
                !is_same
            }
            Question::Kind(path) => digest(files.kind(path).ok()) != self.digest,
            Question::List(folder, extensions) => {
                let extensions: Vec<&str> = extensions.iter().map(String::as_str).collect();
                digest(files.list(folder, &extensions).files) != self.digest
            }
        }
    }
}

fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn content_digest(read: &Result<SourceFile, FileError>) -> u64 {
    digest(read.as_ref().ok().map(|file| &file.text))
}

/// Files that note what is asked of them. They are a server's, so they never wait on a pipe.
#[derive(Debug)]
pub struct Recorder {
    files: Arc<dyn Files>,
    inputs: Inputs,
    /// What lies there only saves time, and changes no answer.
    cache: Option<PathBuf>,
}

impl Recorder {
    pub fn new(files: Arc<dyn Files>, inputs: Inputs) -> Self {
        Self { cache: files.cache_folder(), files, inputs }
    }

    /// The first reply stands, so that a file which changed during the work counts as changed.
    fn note(&self, question: Question, path: &Path, digest: u64, stamp: Option<u64>) {
        if self.cache.as_ref().is_some_and(|cache| path.starts_with(cache)) {
            return;
        }
        let identity = self.files.identity(path);
        self.inputs.replies().entry(question).or_insert(Reply { identity, digest, stamp });
    }
}

impl Files for Recorder {
    fn read(&self, path: &Path) -> Result<SourceFile, FileError> {
        let (stamp, read) = (self.files.stamp(path), self.files.read_regular(path));
        self.note(Question::Content(path.into()), path, content_digest(&read), stamp);
        read
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let kind = self.files.kind(path);
        self.note(Question::Kind(path.into()), path, digest(kind.as_ref().ok()), None);
        kind
    }

    fn list(&self, folder: &Path, extensions: &[&str]) -> Listing {
        let listing = self.files.list(folder, extensions);
        let question = Question::List(folder.into(), extensions.iter().map(ToString::to_string).collect());
        self.note(question, folder, digest(&listing.files), None);
        listing
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        self.files.absolute(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.files.write(path, bytes)
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        self.files.cache_folder()
    }

    fn data_folder(&self) -> Option<PathBuf> {
        self.files.data_folder()
    }

    fn append(&self, path: &Path, text: &str) -> Result<(), FileError> {
        self.files.append(path, text)
    }

    fn trim_cache(&self, folder: &Path, max_bytes: u64) {
        self.files.trim_cache(folder, max_bytes);
    }
}
