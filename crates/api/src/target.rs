use std::path::{Path, PathBuf};

use corelab_analysis::matchup::{Opening, Replay, Rounds, Rules, Stage};
use corelab_arena::{Benchmark, Opponents};
use corelab_base::{Config, Host, JobControl};
use corelab_debug::{Launch, Launched, LineMap, Machine};
use corelab_grid::{disco, progame};
use serde_json::json;

use crate::{Kind, sound_config};

/// What to debug or watch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Battle(Box<Replay>),
    /// `task` counts from 1. With none, it is the first that fails.
    Dunk {
        program: PathBuf,
        task: Option<usize>,
    },
    Disco {
        program: PathBuf,
    },
    ProGame {
        program: PathBuf,
        seed: Option<u64>,
    },
}

/// The machine that a launch configuration asks for.
pub fn launch(launch: &Launch) -> Result<Launched, String> {
    let mut target = Target::from_launch(launch)?;
    launch.first_text.iter().try_for_each(|text| target.follow_edits(text, &launch.host))?;
    let machine = target.start(&launch.host)?;
    let settled = match target {
        Target::Battle(replay) => replay.start_of_round().launch_fields(),
        Target::Dunk { task, .. } => json!({"task": task}),
        Target::Disco { .. } | Target::ProGame { .. } => json!({}),
    };
    Ok(Launched { machine, settled: settled.as_object().cloned().unwrap_or_default() })
}

impl Target {
    pub fn from_launch(launch: &Launch) -> Result<Self, String> {
        let program = launch.program.clone();
        let kind = launch.text("language")?.map_or_else(|| Ok(Kind::of_path(&program)), |id| Kind::named(&id))?;
        Ok(match kind {
            Kind::Redcode => Self::Battle(replay(launch, &sound_config(&program, &*launch.host.files)?)?.into()),
            Kind::Dunk if launch.field("task").is_some_and(|task| task == "failing") => {
                Self::Dunk { program, task: None }
            }
            Kind::Dunk => Self::Dunk { program, task: Some(launch.ordinal("task")?.try_into().unwrap_or(usize::MAX)) },
            Kind::Disco => Self::Disco { program },
            Kind::ProGame => Self::ProGame { program, seed: launch.number("seed")? },
        })
    }

    pub fn program(&self) -> &Path {
        match self {
            Self::Battle(replay) => &replay.matchup.first,
            Self::Dunk { program, .. } | Self::Disco { program } | Self::ProGame { program, .. } => program,
        }
    }

    pub fn go_to_round(&mut self, number: u64) {
        if let Self::Battle(replay) = self
            && replay.round != number
        {
            **replay = Replay { round: number, ..replay.start_of_round() };
        }
    }

    /// Keeps to the same claim, which was on its line in `old_text`.
    pub fn follow_edits(&mut self, old_text: &str, host: &Host) -> Result<(), String> {
        if let Self::Battle(replay) = self
            && let Opening::Test(line) = &mut replay.opening
        {
            let moved =
                LineMap::new(old_text, &host.files.read_regular(&replay.matchup.first)?.text).get(*line as usize);
            *line = moved.ok_or(format!("the claim that was on line {line} is gone"))? as u32;
        }
        Ok(())
    }

    /// It settles what was left open, so that starting it again after an edit gives the same round or task.
    pub fn start(&mut self, host: &Host) -> Result<Box<dyn Machine>, String> {
        let files = &*host.files;
        let config = sound_config(self.program(), files)?;
        match self {
            Self::Battle(replay) => {
                let machine = corelab_analysis::debug(replay, &config, host)?;
                replay.matchup.rules.seed = machine.program().seed;
                Ok(machine)
            }
            Self::Dunk { program, task } => {
                let file = files.read_regular(program)?;
                corelab_dunk::debug(
                    &file,
                    *task.get_or_insert_with(|| corelab_dunk::first_failing_task(&file, files)),
                    files,
                )
            }
            Self::Disco { program } => disco::debug(&files.read_regular(program)?, files),
            Self::ProGame { program, seed } => progame::debug(&files.read_regular(program)?, seed.unwrap_or(1), files),
        }
    }
}

/// `"round": "lost"` is the round that the warrior's score offers. A score is the same every time, so it is found again.
fn replay(launch: &Launch, config: &Config) -> Result<Replay, String> {
    if launch.field("round").is_none_or(|round| round != "lost") {
        return Replay::from_launch(launch, config);
    }
    let (files, matchup) = (&*launch.host.files, Replay::from_launch(&launch.without("round"), config)?.matchup);
    let are_given = launch.field("rounds").is_some() || matchup.rules.rounds == Rounds::EveryPlacement;
    let rounds = if are_given { matchup.rules.rounds } else { Rounds::Configured };
    let stage = Stage::set(&Rules { rounds, ..matchup.rules }, config, files.read_regular(&matchup.first)?, 1)?;
    let opponents = if matchup.opponents.is_empty() { Opponents::Configured } else { Opponents::At(matchup.opponents) };
    let lost = Benchmark::set(stage, opponents, files)
        .and_then(|benchmark| benchmark.lost_round(&benchmark.play(None, &JobControl::unattended())?, files));
    Ok(lost.map_err(|error| error.to_string())?.ok_or("this warrior loses no round of its score")?.replay)
}
