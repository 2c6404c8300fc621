//! A run's folder: its state, from which it goes on, and its best warriors.

use std::path::{Path, PathBuf};

use corelab_arena::challenge::ledger;
use corelab_base::wording::printable;
use corelab_base::{Files, MAX_SOURCE_BYTES, fingerprint};
use serde::{Deserialize, Serialize};

use crate::Error;

const STATE_FILE: &str = "run.json";
pub(super) const BEST_FILE: &str = "best.red";
const FORMAT: &str = "corelab-evolve";
const VERSION: u32 = 1;
/// A longer history loses every other entry.
const LONGEST_HISTORY: usize = 200;

/// The best warrior's score against the opponents that were kept aside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Milestone {
    /// Of all the runs in this folder.
    pub seconds: f64,
    pub score: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stored {
    pub family: String,
    pub credits: Vec<String>,
    pub source: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct State {
    format: String,
    version: u32,
    pub hill: String,
    /// A summary of that hill, with any changes.
    pub rules: String,
    pub seconds: f64,
    pub matches: u64,
    pub rounds: u64,
    pub generations: u64,
    /// A fingerprint of what the history's scores were measured against.
    pub judges: String,
    pub history: Vec<Milestone>,
    pub population: Vec<Stored>,
    pub champions: Vec<Stored>,
    /// Fingerprints of the warriors that we wrote last, and the time before.
    written: Vec<String>,
}

impl State {
    pub fn record(&mut self, milestone: Milestone) {
        if self.history.len() >= LONGEST_HISTORY {
            self.history = self.history.iter().copied().step_by(2).collect();
        }
        self.history.push(milestone);
    }
}

fn stem(rank: usize) -> String {
    if rank == 0 { "best".to_owned() } else { format!("runner-up-{rank}") }
}

/// Whether a run in `folder` writes this file.
pub fn is_a_result(folder: &Path, path: &Path, files: &dyn Files) -> bool {
    let name = (0..=super::RUNNERS_UP).map(|rank| stem(rank) + ".red").find(|name| path.ends_with(name));
    name.is_some_and(|name| files.identity(path) == files.identity(&folder.join(name)))
}

pub(super) struct Folder<'a> {
    pub path: &'a Path,
    pub files: &'a dyn Files,
}

impl Folder<'_> {
    /// `None` if no run has been there.
    pub fn open(&self) -> Result<Option<State>, Error> {
        if ledger::is_kept(self.path, self.files) {
            let hill = self.files.shown(self.path);
            let advice = "and the results would be put on it; give another --output";
            return Err(Error::Usage(format!("{} is a hill, {advice}", hill.display())));
        }
        let path = self.path.join(STATE_FILE);
        if self.files.kind(&path).is_err() {
            return Ok(None);
        }
        let damaged = |error: serde_json::Error| self.refusal(&format!("is damaged: {error}"));
        let value: serde_json::Value = serde_json::from_str(&self.files.read(&path)?.text).map_err(damaged)?;
        match value["version"].as_u64() {
            _ if value["format"] != FORMAT => Err(self.refusal("was not written by `corelab evolve`")),
            Some(version) if version > VERSION.into() => {
                Err(self.refusal(&format!("has version {version}, which needs a newer corelab")))
            }
            _ => serde_json::from_value(value).map(Some).map_err(damaged),
        }
    }

    pub fn refusal(&self, why: &str) -> Error {
        let (file, why) = (self.files.shown(&self.path.join(STATE_FILE)), printable(why));
        let advice = "To breed on from the warriors there, give that folder to --from, with another --output";
        Error::Input(format!("{} {why}. {advice}", file.display()))
    }

    pub fn save(&self, state: &mut State) -> Result<(), Error> {
        (state.format, state.version) = (FORMAT.to_owned(), VERSION);
        let text = loop {
            let text = serde_json::to_string_pretty(state).map_err(|error| error.to_string())? + "\n";
            // A larger file could not be read again.
            match text.len() > MAX_SOURCE_BYTES {
                false => break text,
                true if !state.champions.is_empty() => drop(state.champions.drain(..state.champions.len().div_ceil(4))),
                true if state.population.len() > 1 => drop(state.population.pop()),
                true => return Err("the warrior is too long to be saved".to_owned().into()),
            }
        };
        Ok(self.files.write(&self.path.join(STATE_FILE), text.as_bytes())?)
    }

    /// Saves the state, and the best warrior and its runners-up. What a person has put under one of their names is first copied
    /// to another, and those copies are returned.
    pub fn publish(&self, state: &mut State, best_first: &[String]) -> Result<Vec<PathBuf>, Error> {
        let (mut kept, mut written) =
            (Vec::new(), Vec::from_iter(best_first.iter().map(|text| fingerprint(text.as_bytes()))));
        // Also those of an earlier generation that had more runners-up.
        for rank in 0..=super::RUNNERS_UP {
            let path = self.path.join(format!("{}.red", stem(rank)));
            if self.files.kind(&path).is_err() {
                continue;
            }
            let old = self.files.read(&path)?;
            let mark = fingerprint(old.text.as_bytes());
            if state.written.contains(&mark) {
                written.push(mark);
            } else if rank < best_first.len() {
                kept.push(self.path.join(format!("{}-yours-{}.red", stem(rank), &mark[..6])));
                self.files.write(&kept[kept.len() - 1], &old.encode(&old.text)?)?;
            }
        }
        // The state goes first, so that after a kill it knows whichever text each file has.
        state.written = written;
        self.save(state)?;
        for (rank, text) in best_first.iter().enumerate() {
            self.files.write(&self.path.join(format!("{}.red", stem(rank))), text.as_bytes())?;
        }
        Ok(kept)
    }
}
