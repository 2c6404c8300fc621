use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use corelab_analysis::Redcode;
use corelab_analysis::matchup::Loaded;
use corelab_analysis::profile::{Strategy, strategies};
use corelab_base::{FileError, FileKind, Files, Listing, wording};
use corelab_mars::{Settings, Warrior};
use corelab_redcode::Options;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, bundled};

/// A warrior that is ready to fight. It keeps no assembly, so that thousands take little memory.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub path: PathBuf,
    /// From `;name`, or else from the file's name.
    pub name: String,
    pub warrior: Warrior,
    /// The text of a bundled opponent, whose `path` is not on disk.
    pub bundled_text: Option<Arc<str>>,
    /// Copies share them, since a population meets the same opponents again and again.
    strategies: Arc<OnceLock<Vec<Strategy>>>,
}

/// A file that cannot take part.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct LeftOut {
    pub file: String,
    pub reason: String,
}

/// Warriors for one hill, and the files that gave none.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    pub entrants: Vec<Entrant>,
    pub left_out: Vec<LeftOut>,
}

impl From<Loaded> for Entrant {
    fn from(loaded: Loaded) -> Self {
        let name = wording::clipped(&loaded.title(), 100);
        Self { path: loaded.file.path, name, warrior: loaded.warrior, bundled_text: None, strategies: Arc::default() }
    }
}

impl Entrant {
    /// `settings` are those that it was assembled for. Empty if it was cancelled.
    pub fn strategies(&self, settings: Settings, cancelled: &AtomicBool) -> Vec<Strategy> {
        let found =
            || strategies(settings, &self.warrior, cancelled).map(|found| self.strategies.get_or_init(|| found));
        self.strategies.get().or_else(found).cloned().unwrap_or_default()
    }

    /// The error is the reason to leave the file out.
    fn read(path: &Path, files: &dyn Files, options: &Options) -> Result<Self, String> {
        let file = files.read(path).map_err(|error| error.shown_from(path.parent().unwrap_or(path)))?;
        let loaded = Loaded::new(file, options).map_err(|faulty| faulty.first_error())?;
        if loaded.warrior.code.is_empty() { Err("it has no instructions".to_owned()) } else { Ok(loaded.into()) }
    }
}

/// The Redcode files that some paths stand for, each once.
#[derive(Clone, Debug, Default)]
pub struct Candidates {
    pub paths: Vec<PathBuf>,
    /// The folders among them that were not searched.
    pub passed_over: Vec<LeftOut>,
}

impl Candidates {
    /// `except` is skipped where it is found in a folder.
    pub fn at(paths: &[PathBuf], except: Option<&Path>, files: &dyn Files) -> Result<Self, Error> {
        let except = except.map(|path| files.identity(path));
        let (mut found, mut seen) = (Self::default(), HashSet::new());
        for path in paths {
            let kind = files.kind(path).map_err(|cause| FileError::Read { path: path.clone(), cause })?;
            let listing = files.sources(path, Redcode::EXTENSIONS);
            found.paths.extend(listing.files.into_iter().filter(|file| {
                let identity = files.identity(file);
                !(kind == FileKind::Folder && except.as_ref() == Some(&identity)) && seen.insert(identity)
            }));
            let unreadable = listing.unreadable.into_iter().map(|(folder, cause)| (folder, cause.to_string()));
            let linked = listing.linked_folders.into_iter().map(|link| (link, Listing::LINKED_FOLDER.to_owned()));
            found.passed_over.extend(
                unreadable
                    .chain(linked)
                    .map(|(folder, reason)| LeftOut { file: folder.to_string_lossy().into(), reason }),
            );
        }
        Ok(found)
    }
}

impl Lineup {
    pub(crate) fn bundled(options: &Options) -> Self {
        Self { entrants: bundled::for_hill(options), left_out: Vec::new() }
    }

    pub fn read(Candidates { paths, passed_over }: &Candidates, files: &dyn Files, options: &Options) -> Self {
        let read: Vec<_> = paths.par_iter().map(|path| Entrant::read(path, files, options)).collect();
        let mut lineup = Self { entrants: Vec::new(), left_out: passed_over.clone() };
        for (path, entrant) in paths.iter().zip(read) {
            match entrant {
                Ok(entrant) => lineup.entrants.push(entrant),
                Err(reason) => lineup.left_out.push(LeftOut { file: path.to_string_lossy().into_owned(), reason }),
            }
        }
        lineup
    }
}

/// A warrior's name as a table or a message gives it.
pub fn short(name: &str) -> String {
    corelab_base::wording::clipped(name, 30)
}
