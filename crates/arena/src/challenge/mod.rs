//! Whether a warrior would get onto a hill: a tournament in which it is the last entrant.

mod cache;
mod report;
mod verdict;

use std::path::Path;

use corelab_ide::JobControl;
use corelab_redcode::Project;
use corelab_redcode::matchup::{Loaded, Rounds};
use corelab_source::{Config, Faulty, Files};

use self::cache::Cache;
pub use self::report::{Duel, Gap, Report};
use crate::tournament::{Shard, Tournament, USUAL_ROUNDS};
use crate::{Benchmark, Error, Lineup, Terms};

/// Where no flag says: those of `corelab.toml`, or else a tournament's.
pub fn rounds(config: &Config) -> Rounds {
    Project::of(config).rounds(USUAL_ROUNDS)
}

/// The hill's warriors, and then the challenger.
pub struct Entry {
    lineup: Lineup,
    hill: &'static str,
    terms: Terms,
}

impl Entry {
    pub fn new(Benchmark { stage, terms, mut lineup, .. }: Benchmark, files: &dyn Files) -> Result<Self, Faulty> {
        // `hill/*.red` may well name the challenger too.
        let own = files.identity(&stage.first.file.path);
        let is_own = |path: &Path| files.identity(path) == own;
        lineup.entrants.retain(|entrant| entrant.bundled_text.is_some() || !is_own(&entrant.path));
        // As a tournament would assemble it.
        let mut options = stage.rival_options();
        options.defines.clone_from(&stage.rules.defines);
        let hill = stage.hill().name;
        lineup.entrants.push(Loaded::new(stage.first.file, &options)?.into());
        Ok(Self { lineup, hill, terms })
    }
}

pub struct Challenge<'a> {
    tournament: Tournament<'a>,
    cache: Cache<'a>,
    pairs_cached: usize,
    placements: u64,
}

impl<'a> Challenge<'a> {
    /// It starts with the results that the cache has.
    pub fn new(Entry { lineup, hill, terms }: &'a Entry, files: &'a dyn Files) -> Result<Self, Error> {
        if lineup.entrants.len() < 2 {
            return Err(Error::Input("the hill has no warrior but the challenger".to_owned()));
        }
        let mut tournament = Tournament::new(lineup, hill, *terms)?;
        let cache = Cache::new(&tournament.standings, files);
        cache.fill(&mut tournament.standings);
        Ok(Self {
            pairs_cached: tournament.standings.pairs_played(),
            placements: terms.settings.placements(),
            tournament,
            cache,
        })
    }

    /// Whether the challenger's pairs are all that is left to play.
    pub fn is_hill_known(&self) -> bool {
        self.tournament.pending(Shard::WHOLE).iter().all(|&(_, later)| later as usize == self.challenger())
    }

    /// Each pair goes to the cache as it is finished. An editor does not keep the challenger's, since each save would
    /// leave a file behind.
    pub fn play(&mut self, keeps_challenger: bool, control: &JobControl<'_>) -> Result<(), Error> {
        let (cache, challenger, mut has_grown) = (&self.cache, self.challenger(), false);
        let played = self.tournament.play(Shard::WHOLE, control, |earlier, later, parts| {
            if keeps_challenger || later != challenger {
                // At the first too, since a run that is killed has no end.
                if !std::mem::replace(&mut has_grown, true) {
                    cache.trim();
                }
                cache.keep(earlier, later, parts);
            }
            Ok(())
        });
        if has_grown {
            cache.trim();
        }
        played
    }

    fn challenger(&self) -> usize {
        self.tournament.standings.header().warriors.len() - 1
    }
}
