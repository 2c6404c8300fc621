//! Scoring thousands of warriors against the same opponents.

mod in_order;
mod ranking;
mod rivals;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use corelab_analysis::matchup::{Rules, Stage};
use corelab_base::{Config, Diagnostic, Faulty, Files, JobControl, SourceFile, Span};
use corelab_mars::Warrior;
use rayon::prelude::*;

use self::rivals::Rivals;
use crate::bench::{Depth, Report};
use crate::pair::{Pair, keys};
use crate::{Error, Opponents, Record, Terms};

pub use self::ranking::{Placed, Ranking};

/// Each warrior's rounds against each opponent, as `bench` plays them. `None` for one that was cancelled.
pub fn records(
    warriors: &[&Warrior],
    opponents: &[&Warrior],
    terms: &Terms,
    control: &JobControl<'_>,
) -> Result<Vec<Option<Vec<Record>>>, Error> {
    // A seed's further matches would only serve an interval.
    let terms = &Terms { matches: terms.placements.seed().map_or(terms.matches, |_| 1), ..*terms };
    let (done, keys) = (AtomicUsize::new(0), keys(opponents.iter().copied()));
    let row = |warrior: &Warrior| {
        if control.cancelled.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let play = |(opponent, key): (&&Warrior, &u64)| {
            let pair = Pair { terms, warriors: [warrior, opponent], key: *key };
            Ok(pair.play(0..pair.usual_length(), control)?.map(|duel| duel.record()))
        };
        let row: Result<_, Error> = opponents.par_iter().zip(&keys).map(play).collect();
        (control.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, warriors.len());
        row
    };
    let mut rows = Vec::with_capacity(warriors.len());
    in_order::map(warriors, |warrior| row(warrior), |row| row.map(|row| rows.push(row)))?;
    Ok(rows)
}

/// Files that are each scored as `bench` would score it alone: on its own hill, under its own `corelab.toml`.
pub struct Population<'a> {
    pub paths: &'a [PathBuf],
    pub rules: &'a Rules,
    pub opponents: &'a Opponents,
    /// A version to compare each with.
    pub old: Option<&'a SourceFile>,
    pub precision: Option<f64>,
    pub depth: Depth,
    pub files: &'a dyn Files,
    /// That of a file, or else what is wrong with it.
    pub config_of: &'a (dyn Fn(&Path) -> Result<Config, String> + Sync),
}

pub enum Scored {
    /// With what to call the warrior.
    Report(Box<Report>, String),
    Faulty(Faulty),
}

impl Population<'_> {
    /// Hands over each file's result as soon as it and those before it are ready, and keeps none. It fails where every
    /// file would, as with opponents that cannot be read. Returns how many files were scored before it was cancelled.
    pub fn score<E: From<Error> + Send>(
        &self,
        control: &JobControl<'_>,
        mut take: impl FnMut(Scored) -> Result<(), E> + Send,
    ) -> Result<usize, E> {
        let (rivals, mut done) = (Rivals::new(self.opponents, self.files), 0);
        let score = |path: &PathBuf| {
            let is_wanted = || !control.cancelled.load(Ordering::Relaxed);
            is_wanted().then(|| self.score_one(path, &rivals, &control.quietly())).filter(|_| is_wanted())
        };
        in_order::map(self.paths, score, |scored| {
            let Some(scored) = scored else { return Ok(()) };
            done += 1;
            (control.progress)(done, self.paths.len());
            take(scored?)
        })?;
        Ok(done)
    }

    fn score_one(&self, path: &Path, rivals: &Rivals<'_>, control: &JobControl<'_>) -> Result<Scored, Error> {
        let stage = match self.stage(path) {
            Ok(stage) => stage,
            Err(faulty) => return Ok(Scored::Faulty(faulty)),
        };
        let title = stage.first.title().into_owned();
        let old = match self.old.map(|old| stage.other_version(old.clone())).transpose() {
            Ok(old) => old,
            Err(faulty) => {
                let (old, hill) = (faulty.path.display(), stage.hill().name);
                let reason = format!("{old} cannot play on its hill, {hill}: {}", faulty.first_error());
                return Ok(Scored::Faulty(unscored(path, reason)));
            }
        };
        let benchmark = rivals.benchmark(stage).map(|benchmark| benchmark.with_precision(self.precision));
        match benchmark.and_then(|benchmark| benchmark.report(old.as_ref(), self.depth, self.files, control, &|_| ())) {
            Ok(report) => Ok(Scored::Report(report.into(), title)),
            Err(reason @ (Error::Input(_) | Error::Match(_))) => Ok(Scored::Faulty(unscored(path, reason))),
            Err(error) => Err(error),
        }
    }

    fn stage(&self, path: &Path) -> Result<Stage, Faulty> {
        let file = self.files.read(path).map_err(|error| unscored(path, error))?;
        let stage = Stage::set(self.rules, &(self.config_of)(path).map_err(|error| unscored(path, error))?, file, 1)?;
        if stage.first.warrior.code.is_empty() { Err(unscored(path, "it has no instructions")) } else { Ok(stage) }
    }
}

/// For a reason that has no place in the text.
pub fn unscored(path: &Path, reason: impl ToString) -> Faulty {
    let errors = vec![Diagnostic::error("not-scored", Span::at(0), reason.to_string())];
    Faulty { path: path.into(), text: String::new(), errors }
}
