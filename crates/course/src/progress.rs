//! What a learner has done in a lesson. Each lesson has a file of its own, so that two editors seldom write the same one.

use std::path::PathBuf;

use corelab_base::Files;
use serde::{Deserialize, Serialize};

use crate::{Attempt, Lesson};

const VERSION: u32 = 1;

/// It only ever grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u32,
    pub solved: bool,
    pub par: bool,
    /// How many have been shown.
    pub hints: usize,
}

impl Lesson {
    fn progress_file(&self, files: &dyn Files) -> Option<PathBuf> {
        Some(files.data_folder()?.join("course").join(format!("{}.json", self.name)))
    }

    pub fn progress(&self, files: &dyn Files) -> Progress {
        let file = self.progress_file(files).and_then(|path| files.read_regular(&path).ok());
        let progress: Progress = file.and_then(|file| serde_json::from_str(&file.text).ok()).unwrap_or_default();
        Progress { hints: progress.hints.min(self.hints.len()), ..progress }
    }

    pub fn record(&self, attempt: &Attempt, files: &dyn Files) -> Result<(), String> {
        let old = self.progress(files);
        let (solved, par) = (old.solved || attempt.is_solved(), old.par || attempt.par.is_met());
        self.keep(old, Progress { solved, par, ..old }, files)
    }

    /// Gives the hints that have been shown, the new one last, and whether that could be saved.
    pub fn take_hint(&self, files: &dyn Files) -> (&[&'static str], Result<(), String>) {
        let old = self.progress(files);
        let hints = (old.hints + 1).min(self.hints.len());
        (&self.hints[..hints], self.keep(old, Progress { hints, ..old }, files))
    }

    fn keep(&self, old: Progress, new: Progress, files: &dyn Files) -> Result<(), String> {
        let write = || {
            if old.version > VERSION {
                return Err("a newer corelab wrote its file".to_owned());
            }
            let path = self.progress_file(files).ok_or("there is no home folder")?;
            let text = serde_json::to_string(&Progress { version: VERSION, ..new }).expect("it is plain data") + "\n";
            files.write(&path, text.as_bytes()).map_err(|error| error.to_string())
        };
        if new == old { Ok(()) } else { write().map_err(|cause| format!("your progress could not be saved: {cause}")) }
    }
}
