use std::path::PathBuf;

use corelab_analysis::matchup::{Matchup, Opening, Replay, Rounds, Rules, Stage};
use corelab_base::{Files, JobControl};
use corelab_debug::Launch;
use corelab_mars::{Match, Warrior};
use serde::Serialize;
use ts_rs::TS;

use crate::bench::{Bench, Performance, Trial};
use crate::pair::Pair;
use crate::{Candidates, Error, Lineup, Terms, bundled};

#[derive(Clone, Debug)]
pub enum Opponents {
    /// Those of `corelab.toml`, or else the bundled ones.
    Configured,
    Bundled,
    /// Files and folders.
    At(Vec<PathBuf>),
}

impl Opponents {
    /// Empty for the bundled ones.
    pub(crate) fn paths(&self, stage: &Stage) -> Vec<PathBuf> {
        match self {
            Self::Configured => stage.project.opponent_paths(),
            Self::Bundled => Vec::new(),
            Self::At(paths) => paths.clone(),
        }
    }
}

/// A warrior with its opponents and terms: what `bench`, `tune` and an editor's score all start from.
#[derive(Clone, Debug)]
pub struct Benchmark {
    pub stage: Stage,
    pub terms: Terms,
    pub lineup: Lineup,
    pub is_bundled: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(into = "WrittenRound")]
#[ts(as = "WrittenRound")]
pub struct LostRound {
    pub opponent_name: String,
    pub replay: Replay,
}

#[derive(Serialize, TS)]
struct WrittenRound {
    opponent: String,
    round: u64,
    launch: Launch,
}

impl From<LostRound> for WrittenRound {
    fn from(LostRound { opponent_name, replay }: LostRound) -> Self {
        Self { opponent: opponent_name, round: replay.round, launch: replay.launch() }
    }
}

impl Benchmark {
    pub fn set(stage: Stage, opponents: Opponents, files: &dyn Files) -> Result<Self, Error> {
        let paths = opponents.paths(&stage);
        let (options, is_bundled) = (stage.options_for_a_score(), paths.is_empty());
        let lineup = match is_bundled {
            true => Lineup::bundled(&options),
            false => Lineup::read(&Candidates::at(&paths, Some(&stage.first.file.path), files)?, files, &options),
        };
        Self::of(stage, lineup, is_bundled)
    }

    pub(crate) fn of(stage: Stage, lineup: Lineup, is_bundled: bool) -> Result<Self, Error> {
        Ok(Self { terms: Terms::of(&stage, lineup.entrants.len())?, stage, lineup, is_bundled })
    }

    pub fn with_precision(self, precision: Option<f64>) -> Self {
        Self { terms: Terms { precision, ..self.terms }, ..self }
    }

    /// Plays the warrior, and `old` on the same placements.
    pub fn play(&self, old: Option<&Warrior>, control: &JobControl<'_>) -> Result<Bench, Error> {
        self.play_watched(old, control, &|_| ())
    }

    /// The same. `meanwhile` sees the first results, and then again each time that the rounds have doubled.
    pub fn play_watched(
        &self,
        old: Option<&Warrior>,
        control: &JobControl<'_>,
        meanwhile: &dyn Fn(&Bench),
    ) -> Result<Bench, Error> {
        self.trial(old).run(control, meanwhile)
    }

    fn trial<'a>(&'a self, old: Option<&'a Warrior>) -> Trial<'a> {
        let Self { stage, terms, lineup, .. } = self;
        Trial { new: &stage.first.warrior, old, opponents: &lineup.entrants, terms }
    }

    /// The first round lost to the opponent that won most.
    pub fn lost_round(&self, bench: &Bench, files: &dyn Files) -> Result<Option<LostRound>, Error> {
        bench.new.worst_loss().map(|round| self.replay(&bench.new, round, Opening::Cause, files)).transpose()
    }

    /// The warrior and the opponent at `index`.
    pub(crate) fn pair(&self, index: usize, key: u64) -> Pair<'_> {
        Pair { terms: &self.terms, warriors: [&self.stage.first.warrior, &self.lineup.entrants[index].warrior], key }
    }

    /// The match against the opponent at `index` from which a report takes its examples.
    pub(crate) fn shown_game(&self, performance: &Performance, index: usize) -> Result<Match, Error> {
        let duel = &performance.duels[index];
        self.pair(index, duel.key).game(duel.shown_match() as u32)
    }

    /// A round of that match, as a round of `battle`. It fails if a bundled opponent cannot be written to a file.
    pub(crate) fn replay(
        &self,
        performance: &Performance,
        (index, round): (usize, u32),
        opening: Opening,
        files: &dyn Files,
    ) -> Result<LostRound, Error> {
        let (opponent, game) = (&self.lineup.entrants[index], self.shown_game(performance, index)?);
        let (seed, round, rounds) = match game.seed_and_round(round.into()) {
            Some((seed, round)) => (seed, round, Rounds::Count(self.terms.rounds)),
            None => (game.seed(), round.into(), self.stage.rules.rounds),
        };
        let matchup = Matchup {
            first: self.stage.first.file.path.clone(),
            opponents: vec![bundled::as_file(opponent, files)?],
            rules: Rules { seed: Some(seed), sample: None, rounds, ..self.stage.rules.clone() },
        };
        Ok(LostRound { opponent_name: opponent.name.clone(), replay: Replay::new(matchup, round, opening) })
    }
}
