//! `evolve`: breeds a population of warriors, and keeps the best in a folder.

mod behaviour;
mod breeding;
mod designs;
mod folder;
mod genome;
mod population;
mod reading;
mod result;
mod run;
mod schedule;
mod session;
mod setup;
#[cfg(test)]
mod tests;
mod writing;

use std::path::{Path, PathBuf};

use corelab_arena::{LeftOut, Rounded};
use corelab_base::{Config, Files, SourceFile};
use corelab_redcode::{Options, assemble};
use serde::Serialize;

pub use self::folder::{Milestone, is_a_result};
use crate::{Error, Job, Objective};

const RUNNERS_UP: usize = 4;

pub enum Origin {
    /// corelab's own designs and parts.
    Parts,
    /// Random instructions.
    Nothing,
    Warriors(Vec<SourceFile>),
}

impl Origin {
    pub fn of(given: Vec<SourceFile>, from_nothing: bool) -> Self {
        match given.is_empty() {
            true if from_nothing => Self::Nothing,
            true => Self::Parts,
            false => Self::Warriors(given),
        }
    }
}

pub struct Request<'a> {
    pub folder: &'a Path,
    pub origin: Origin,
    /// Hears of each generation's best score.
    pub on_milestone: &'a (dyn Fn(Milestone) + Sync),
}

#[derive(Debug, Serialize)]
pub struct Evolved {
    pub file: PathBuf,
    pub score: Rounded,
    pub interval: [Rounded; 2],
    pub objective: Objective,
    pub hill: &'static str,
    pub source: String,
    /// A sentence on what it does.
    pub strategy: String,
    /// The warrior to start from whose code it still has, if nothing that was bred is better.
    pub same_as: Option<PathBuf>,
    /// How many it was bred against.
    pub opponents: usize,
    /// How many the score is against, and for how many rounds each.
    pub judges: usize,
    pub judged_rounds: u32,
    /// More than `judges` if time was too short for them all.
    pub set_aside: usize,
    /// The run never met the judges.
    pub judges_were_unseen: bool,
    /// It went on from an earlier run. The totals below count those too.
    pub resumed: bool,
    /// The earlier run had other judges or another objective, so its scores are gone from the history.
    pub new_history: bool,
    pub seconds: Rounded,
    pub rounds: u64,
    pub generations: u64,
    pub history: Vec<Milestone>,
    /// Copies of files that a person had put in the place of a result.
    pub kept: Vec<PathBuf>,
    /// Warriors to start from that could not be bred.
    pub left_out: Vec<LeftOut>,
    pub interrupted: bool,
}

/// The warrior for the job, which only names the hill: that of the folder's run, or else of most of the warriors that are `given`
/// to start from, or else of most opponents. Flags and `corelab.toml` then apply to it as to any other.
pub fn stand_in(
    folder: &Path,
    given: &[SourceFile],
    opponents: impl Iterator<Item = SourceFile>,
    files: &dyn Files,
) -> SourceFile {
    const ENOUGH: usize = 50;
    // Its path only picks the `corelab.toml`.
    let places = given.first().map(|first| first.path.with_extension("evolved")).into_iter();
    let mut places = places.chain([folder.join("new.evolved")]);
    let path = places.find(|path| Config::nearest(files, path).path.is_some()).unwrap_or("new.evolved".into());
    let options = Options::default().under(&Config::nearest(files, &path));
    let hill_of = |file: SourceFile| {
        let assembly = assemble(&file.text, &options);
        assembly.warrior().map(|_| assembly.hill().name)
    };
    let commonest = || {
        let voters = given.iter().cloned().chain(opponents.take(if given.is_empty() { ENOUGH } else { 0 }));
        let hills = Vec::from_iter(voters.take(ENOUGH).filter_map(hill_of));
        hills
            .iter()
            .rev()
            .max_by_key(|hill| hills.iter().filter(|other| other == hill).count())
            .map(|hill| hill.to_string())
    };
    let earlier = folder::Folder { path: folder, files }.open().ok().flatten().map(|state| state.hill);
    let tag = earlier.or_else(commonest).map(|hill| format!(";redcode-{hill}\n"));
    SourceFile::new(path, tag.unwrap_or_default() + "jmp 0\n")
}

/// The job's warrior is the [`stand_in`].
pub fn evolve(job: &Job<'_>, request: Request<'_>) -> Result<Evolved, Error> {
    setup::run(job, request)
}
