//! Whether a warrior would get onto a hill: a tournament in which it is the last entrant.

mod cache;
mod close;
mod kill;
pub mod ledger;
mod outcome;
mod redrawn;
mod report;
mod verdict;

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::Ordering;

use corelab_analysis::matchup::{Loaded, Rounds};
use corelab_base::{Config, Faulty, Files, JobControl};
use corelab_redcode::Project;

use self::cache::Cache;
use self::outcome::{Confidence, Outcome};
use crate::tournament::{Fixture, Ranking, Shard, Standings, Tournament, USUAL_ROUNDS};
use crate::{Benchmark, Error, Lineup, Terms};

pub use self::kill::Kills;
pub use self::report::{Duel, Gap, Report};

/// Where no flag says: those of `corelab.toml`, or else a tournament's.
pub fn rounds(config: &Config) -> Rounds {
    Rounds::of_project(&Project::of(config), USUAL_ROUNDS)
}

/// A hill with no challenger, from the same cache as its challenges. A cancelled run lacks some results.
pub fn standings(
    mut tournament: Tournament<'_>,
    ranking: Ranking,
    files: &dyn Files,
    control: &JobControl<'_>,
) -> Result<Standings, Error> {
    let (cache, fixtures) = (Cache::new(&tournament.standings, files), tournament.pending(Shard::WHOLE, ranking));
    let unknown = cache.fill(&mut tournament, fixtures);
    tournament.play(&unknown, control, |draw, fixture, result| {
        cache.keep(draw, fixture, result);
        Ok(())
    })?;
    cache.trim();
    Ok(tournament.standings)
}

/// The hill's warriors but those that are killed, and then the challenger.
pub struct Entry {
    lineup: Lineup,
    hill: &'static str,
    terms: Terms,
    pub kills: Kills,
    /// How many warriors may stay. Unless it is a kept hill, as many as it had.
    pub places: usize,
    has_set_rounds: bool,
}

impl Entry {
    pub fn new(Benchmark { stage, terms, mut lineup, .. }: Benchmark, files: &dyn Files) -> Result<Self, Faulty> {
        // `hill/*.red` may well name the challenger too.
        let own = files.identity(&stage.first.file.path);
        let is_own = |path: &Path| files.identity(path) == own;
        lineup.entrants.retain(|entrant| entrant.bundled_text.is_some() || !is_own(&entrant.path));
        // As a tournament would assemble it.
        let mut options = stage.options_for_a_score();
        options.defines.clone_from(&stage.rules.defines);
        let hill = stage.hill().name;
        let places = lineup.entrants.len();
        let kills = Kills::apply(&stage.first.assembly, &mut lineup.entrants, files);
        lineup.entrants.push(Loaded::new(stage.first.file, &options)?.into());
        Ok(Self { lineup, hill, terms, kills, places, has_set_rounds: false })
    }

    pub fn keep_to(&mut self, ledger: &ledger::Ledger) {
        (self.places, self.has_set_rounds) = (ledger.size, ledger.rounds.is_some());
    }

    /// The hill was empty, or the challenger kills all of it.
    pub fn is_unopposed(&self) -> bool {
        self.lineup.entrants.len() < 2
    }

    /// The further rounds that a close verdict gets, unless the user says otherwise: some seconds' worth. With a seed, all
    /// pairs must have the same rounds.
    pub fn usual_budget(&self) -> u64 {
        const CYCLES: u64 = 100_000 * 80_000;
        let sample = self.terms.placements.sample().filter(|_| !self.has_set_rounds);
        sample.map_or(0, |_| CYCLES / u64::from(self.terms.settings.cycles.max(8000)))
    }
}

pub struct Challenge<'a> {
    entry: &'a Entry,
    ranking: Ranking,
    tournament: Tournament<'a>,
    cache: Cache<'a>,
    /// The fixtures that the cache lacked at the start, and that are still to be played.
    pending: Vec<Fixture>,
    pairs_cached: usize,
    /// An editor does not keep the challenger's results, since each save would leave a file behind.
    keeps_challenger: bool,
    /// The rounds or matches of each pair that has played on.
    lengths: HashMap<(usize, usize), u32>,
    /// In rounds, beyond the usual ones. Those from the cache count too, so that it has no say in the result.
    budget: u64,
    spent: u64,
}

impl<'a> Challenge<'a> {
    /// It starts with the results that the cache has.
    pub fn new(
        entry @ Entry { lineup, hill, terms, .. }: &'a Entry,
        budget: u64,
        keeps_challenger: bool,
        files: &'a dyn Files,
    ) -> Result<Self, Error> {
        if entry.is_unopposed() {
            return Err(Error::Input("there is no other warrior to challenge".to_owned()));
        }
        let mut tournament = Tournament::new(lineup, hill, *terms)?.with_challenger();
        let (cache, fixtures) =
            (Cache::new(&tournament.standings, files), tournament.pending(Shard::WHOLE, Ranking::Average));
        let pending = cache.fill(&mut tournament, fixtures);
        let pairs_cached = tournament.standings.pairs_played();
        Ok(Self {
            entry,
            ranking: Ranking::Average,
            tournament,
            cache,
            pending,
            pairs_cached,
            keeps_challenger,
            lengths: HashMap::new(),
            budget,
            spent: 0,
        })
    }

    /// In place of the average. It comes before any play.
    pub fn ranked_by(mut self, ranking: Ranking) -> Self {
        if ranking != Ranking::Average {
            let fixtures = self.tournament.pending(Shard::WHOLE, ranking);
            self.pending = self.cache.fill(&mut self.tournament, fixtures);
            self.ranking = ranking;
        }
        self
    }

    /// Gives every pair its usual rounds.
    pub fn play(&mut self, control: &JobControl<'_>) -> Result<(), Error> {
        let pending = std::mem::take(&mut self.pending);
        self.play_and_keep(&pending, control)
    }

    /// Plays a stage of further rounds where the verdict is close. Returns false, with nothing played, once it is settled
    /// or the budget is spent.
    pub fn play_on(&mut self, control: &JobControl<'_>) -> Result<bool, Error> {
        let fixtures = if control.cancelled.load(Ordering::Relaxed) { Vec::new() } else { self.further_fixtures() };
        let has_any = !fixtures.is_empty();
        for fixture in &fixtures {
            self.lengths.insert((fixture.earlier, fixture.later), fixture.part.end);
            self.spent += self.rounds_of(fixture);
        }
        let unknown = self.cache.fill(&mut self.tournament, fixtures);
        self.play_and_keep(&unknown, control).map(|()| has_any)
    }

    /// Each result goes to the cache as it is finished.
    fn play_and_keep(&mut self, fixtures: &[Fixture], control: &JobControl<'_>) -> Result<(), Error> {
        let (cache, mut has_grown) = (&self.cache, false);
        let unkept = (!self.keeps_challenger).then(|| self.challenger());
        let played = self.tournament.play(fixtures, control, |draw, fixture, result| {
            if Some(fixture.later) != unkept {
                // At the first too, since a run that is killed has no end.
                if !std::mem::replace(&mut has_grown, true) {
                    cache.trim();
                }
                cache.keep(draw, fixture, result);
            }
            Ok(())
        });
        if has_grown {
            cache.trim();
        }
        played
    }

    fn judge(&self, confidence: Confidence) -> Outcome {
        match self.ranking {
            Ranking::Average => outcome::by_average(self, confidence),
            _ => redrawn::by_removal(self, confidence),
        }
    }

    fn rounds_of(&self, Fixture { earlier, later, part }: &Fixture) -> u64 {
        part.len() as u64 * u64::from(self.tournament.draw.pair(*earlier, *later).rounds_of_a_unit())
    }

    /// Each with its earlier warrior first, and with the self-fights if the ranking counts them.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let own = usize::from(self.ranking.needs_self_fights());
        (0..=self.challenger()).flat_map(move |later| (0..later + own).map(move |earlier| (earlier, later)))
    }

    fn challenger(&self) -> usize {
        self.tournament.standings.header().warriors.len() - 1
    }
}
