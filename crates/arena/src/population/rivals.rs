//! Opponents that are read once for all the warriors that meet them on the same terms.

use std::collections::{HashSet, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use corelab_analysis::matchup::Stage;
use corelab_base::Files;
use corelab_redcode::Options;

use crate::{Benchmark, Candidates, Error, Lineup, Opponents};

/// A population seldom spans more hills and projects than this.
const MOST_KEPT: usize = 16;

struct Known {
    options: Options,
    paths: Vec<PathBuf>,
    lineup: Lineup,
    identities: HashSet<PathBuf>,
}

pub(super) struct Rivals<'a> {
    opponents: &'a Opponents,
    files: &'a dyn Files,
    known: Mutex<VecDeque<Arc<Known>>>,
}

impl<'a> Rivals<'a> {
    pub fn new(opponents: &'a Opponents, files: &'a dyn Files) -> Self {
        Self { opponents, files, known: Mutex::default() }
    }

    /// What [`Benchmark::set`] gives.
    pub fn benchmark(&self, stage: Stage) -> Result<Benchmark, Error> {
        let known = self.known(stage.options_for_a_score(), self.opponents.paths(&stage))?;
        if known.identities.contains(&self.files.identity(&stage.first.file.path)) {
            // It may have to be left out of its own opponents.
            return Benchmark::set(stage, self.opponents.clone(), self.files);
        }
        Benchmark::of(stage, known.lineup.clone(), known.paths.is_empty())
    }

    fn known(&self, options: Options, paths: Vec<PathBuf>) -> Result<Arc<Known>, Error> {
        let kept = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = kept().iter().find(|known| known.options == options && known.paths == paths) {
            return Ok(known.clone());
        }
        // Reading uses rayon's pool, so holding the lock meanwhile could deadlock.
        let candidates = Candidates::at(&paths, None, self.files)?;
        let lineup = match paths.is_empty() {
            true => Lineup::bundled(&options),
            false => Lineup::read(&candidates, self.files, &options),
        };
        let identities = candidates.paths.iter().map(|path| self.files.identity(path)).collect();
        let (known, mut kept) = (Arc::new(Known { options, paths, lineup, identities }), kept());
        kept.push_front(known.clone());
        kept.truncate(MOST_KEPT);
        Ok(known)
    }
}
