//! One match of 2 to 36 warriors.

use corelab_analysis::matchup::{Loaded, Matchup, Replay, Rules, Stage};
use corelab_arena::battle::{self, Report, Showing};
use corelab_base::{Config, Faulty, SourceFile};
use corelab_debug::Launch;
use corelab_redcode::Options;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Context, Error, Operation, sound_config};

/// A warrior that is not the first of its match.
pub struct Entry {
    pub file: SourceFile,
    /// Its own constants, since the rules' are for the first.
    pub defines: Vec<(String, String)>,
}

impl From<SourceFile> for Entry {
    fn from(file: SourceFile) -> Self {
        Self { file, defines: Vec::new() }
    }
}

impl Entry {
    pub fn load(self, mut options: Options) -> Result<Loaded, Faulty> {
        options.defines = self.defines;
        Loaded::new(self.file, &options)
    }
}

/// A match whose warriors have all assembled.
pub struct Battle {
    pub stage: Stage,
    pub opponents: Vec<Loaded>,
}

impl Battle {
    /// All the opponents are tried, so that one run shows every error. `config` is that of `first`.
    pub fn load(
        first: SourceFile,
        opponents: impl ExactSizeIterator<Item = Result<Entry, Error>>,
        rules: &Rules,
        config: &Config,
    ) -> Result<Self, Vec<Error>> {
        let stage = Stage::set(rules, config, first, opponents.len()).map_err(|faulty| vec![faulty.into()])?;
        let (loaded, mut errors) = (opponents.map(|entry| Ok(entry?.load(stage.opponent_options())?)), Vec::new());
        let opponents = loaded.filter_map(|loaded| loaded.map_err(|error| errors.push(error)).ok()).collect();
        if errors.is_empty() { Ok(Self { stage, opponents }) } else { Err(errors) }
    }
}

impl Operation for Battle {
    type Reply = Report;

    fn run(self, context: &Context<'_>) -> Result<Report, Error> {
        battle::play(&self.stage, &self.opponents, &context.control)
    }
}

/// A battle with its stats. They need another engine, which a page does without.
pub struct Measured<F> {
    pub battle: Battle,
    /// Gets each warrior's showing in each round, and the rounds in any order.
    pub on_round: F,
}

impl<F: FnMut(Showing) + Send> Operation for Measured<F> {
    type Reply = Report;

    fn run(self, context: &Context<'_>) -> Result<Report, Error> {
        battle::play_by_round(&self.battle.stage, &self.battle.opponents, &context.control, self.on_round)
    }
}

/// The whole match of which a launch names one round.
#[derive(Deserialize, TS)]
pub struct PlayBattle {
    pub launch: Launch,
}

impl Operation for PlayBattle {
    type Reply = Report;

    fn run(self, context: &Context<'_>) -> Result<Report, Error> {
        let files = &*self.launch.host_over(&context.host).files;
        let config = sound_config(&self.launch.program_path(files)?, files)?;
        let Matchup { first, opponents, rules } = Replay::from_launch(&self.launch, &config, files)?.matchup;
        let opponents = opponents.iter().map(|path| Ok(files.read_regular(path)?.into()));
        Battle::load(files.read_regular(&first)?, opponents, &rules, &config)
            .map_err(|mut errors| errors.remove(0))?
            .run(context)
    }
}
