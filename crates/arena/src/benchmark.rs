use std::path::PathBuf;

use corelab_ide::JobControl;
use corelab_mars::Warrior;
use corelab_redcode::matchup::{Matchup, Replay, Rounds, Rules, Stage};
use corelab_source::Files;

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

impl Benchmark {
    pub fn set(stage: Stage, opponents: Opponents, files: &dyn Files) -> Result<Self, Error> {
        let terms = Terms::new(stage.hill(), stage.rounds(), stage.rules.seed)?;
        let paths = match opponents {
            Opponents::Configured => stage.project.opponent_paths(),
            Opponents::Bundled => Vec::new(),
            Opponents::At(paths) => paths,
        };
        let (options, is_bundled) = (stage.rival_options(), paths.is_empty());
        let lineup = match is_bundled {
            true => Lineup { entrants: bundled::for_hill(&options), left_out: Vec::new() },
            false => Lineup::read(&Candidates::at(&paths, Some(&stage.first.file.path), files)?, files, &options),
        };
        Ok(Self { stage, terms, lineup, is_bundled })
    }

    /// Plays the warrior, and `old` on the same placements.
    pub fn play(&self, old: Option<&Warrior>, control: &JobControl<'_>) -> Result<Bench, Error> {
        bench::run(&self.stage.first.warrior, old, &self.lineup.entrants, &self.terms, control)
    }

    /// The first round lost to the opponent that won most. It fails if a bundled one cannot be written to a file.
    pub fn lost_round(&self, bench: &Bench, files: &dyn Files) -> Result<Option<LostRound>, Error> {
        let Some((index, round)) = bench.new.worst_loss() else { return Ok(None) };
        let (opponent, Terms { seed, rounds, .. }) = (&self.lineup.entrants[index], self.terms);
        let matchup = Matchup {
            first: self.stage.first.file.path.clone(),
            opponents: vec![bundled::as_file(opponent, files)?],
            rules: Rules { seed: Some(seed), rounds: Rounds::Count(rounds), ..self.stage.rules.clone() },
        };
        Ok(Some(LostRound { opponent_name: opponent.name.clone(), replay: Replay { matchup, round: round.into() } }))
    }
}
