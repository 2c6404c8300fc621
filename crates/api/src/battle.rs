//! One match of 2 to 36 warriors.

use corelab_analysis::matchup::{Matchup, Replay, Stage};
use corelab_arena::battle::{self, Report};
use corelab_debug::Launch;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Context, Error, Operation, sound_config};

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
        let stage = Stage::set(&rules, &config, files.read_regular(&first)?, opponents.len())?;
        let opponents = opponents.iter().map(|path| Ok(stage.admit(files.read_regular(path)?)?));
        Ok(battle::play(&stage, &opponents.collect::<Result<Vec<_>, Error>>()?, false, &context.control)?)
    }
}
