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
pub struct Battle<'a> {
    pub stage: Stage,
    pub opponents: Vec<Loaded>,
    pub with_stats: bool,
    /// Gets each warrior's showing in each round, and the rounds in any order. It brings the stats too.
    pub on_round: Option<&'a mut (dyn FnMut(Showing) + Send)>,
}

impl Battle<'_> {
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
        if errors.is_empty() { Ok(Self { stage, opponents, with_stats: false, on_round: None }) } else { Err(errors) }
    }
}

impl Operation for Battle<'_> {
    type Reply = Report;

    fn run(self, context: &Context<'_>) -> Result<Report, Error> {
        match self.on_round {
            Some(take) => battle::play_by_round(&self.stage, &self.opponents, &context.control, take),
            None => battle::play(&self.stage, &self.opponents, self.with_stats, &context.control),
        }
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
