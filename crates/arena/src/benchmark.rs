use std::path::PathBuf;

use corelab_ide::JobControl;
use corelab_mars::Warrior;
use corelab_redcode::matchup::{Matchup, Opening, Replay, Rules, Stage};
use corelab_source::Files;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::bench::{self, Bench};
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

#[derive(Clone, Debug)]
pub struct LostRound {
    pub opponent_name: String,
    pub replay: Replay,
}

impl Serialize for LostRound {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { opponent_name, replay } = self;
        json!({"opponent": opponent_name, "round": replay.round, "launch": replay.launch_fields()})
            .serialize(serializer)
    }
}

impl Benchmark {
    pub fn set(stage: Stage, opponents: Opponents, files: &dyn Files) -> Result<Self, Error> {
        let (terms, paths) = (Terms::of(&stage)?, opponents.paths(&stage));
        let (options, is_bundled) = (stage.rival_options(), paths.is_empty());
        let lineup = match is_bundled {
            true => Lineup::bundled(&options),
            false => Lineup::read(&Candidates::at(&paths, Some(&stage.first.file.path), files)?, files, &options),
        };
        Ok(Self { stage, terms, lineup, is_bundled })
    }

    /// Plays the warrior, and `old` on the same placements.
    pub fn play(&self, old: Option<&Warrior>, control: &JobControl<'_>) -> Result<Bench, Error> {
        bench::run(&self.stage.first.warrior, old, &self.lineup.entrants, &self.terms, control, |_| ())
    }

    /// The first round lost to the opponent that won most.
    pub fn lost_round(&self, bench: &Bench, files: &dyn Files) -> Result<Option<LostRound>, Error> {
        bench.new.worst_loss().map(|(index, round)| self.replay(index, round, Opening::Start, files)).transpose()
    }

    /// A round against the opponent at `index`. It fails if a bundled one cannot be written to a file.
    pub(crate) fn replay(
        &self,
        index: usize,
        round: u32,
        opening: Opening,
        files: &dyn Files,
    ) -> Result<LostRound, Error> {
        let opponent = &self.lineup.entrants[index];
        let matchup = Matchup {
            first: self.stage.first.file.path.clone(),
            opponents: vec![bundled::as_file(opponent, files)?],
            rules: Rules { seed: Some(self.terms.seed), ..self.stage.rules.clone() },
        };
        Ok(LostRound { opponent_name: opponent.name.clone(), replay: Replay::new(matchup, round.into(), opening) })
    }
}
