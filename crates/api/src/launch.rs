//! What to debug, watch or explain.

use std::path::{Path, PathBuf};

use corelab_analysis::matchup::{Opening, Replay, Rounds, Rules, Stage};
use corelab_arena::{Benchmark, Opponents};
use corelab_base::{Config, Files, Host, JobControl};
use corelab_debug::{Launch, Launched, LineMap, Machine, RoundChoice, TaskChoice};
use corelab_grid::{disco, progame};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Context, Error, Kind, Operation, sound_config};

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

/// The machine that a launch asks for. It is a [`Launcher`](corelab_debug::Launcher).
pub fn launch(launch: &Launch, host: &Host, first_text: Option<&str>) -> Result<Launched, String> {
    let host = &launch.host_over(host);
    let goal = crate::course::goal_launch(launch, &*host.files);
    let mut target = Target::from_launch(goal.as_ref().unwrap_or(launch), &*host.files)?;
    first_text.iter().try_for_each(|text| target.follow_edits(text, host))?;
    let machine = target.start(host)?;
    let settled = match target {
        _ if let Some(goal) = goal => Launch { task: goal.task, stop_at: goal.stop_at, ..Launch::default() },
        Target::Battle(replay) => replay.start_of_round().launch(),
        Target::Dunk { task, .. } => Launch { task: task.map(TaskChoice::Number), ..Launch::default() },
        Target::Disco { .. } | Target::ProGame { .. } => Launch::default(),
    };
    Ok(Launched { machine, settled })
}

/// Gives the fields that a launch would settle. So a host learns which files it reads.
#[derive(Deserialize, TS)]
pub struct TryLaunch {
    pub launch: Launch,
}

impl Operation for TryLaunch {
    type Reply = Launch;

    fn run(self, context: &Context<'_>) -> Result<Launch, Error> {
        Ok(launch(&self.launch, &context.host, None)?.settled)
    }
}

/// Tells the story of a round.
pub struct Why<'a>(pub &'a Replay);

impl Operation for Why<'_> {
    type Reply = corelab_analysis::Why;

    fn run(self, context: &Context<'_>) -> Result<Self::Reply, Error> {
        Ok(corelab_analysis::why(self.0, &sound_config(&self.0.matchup.first, context.files())?, &context.host)?)
    }
}

impl Target {
    pub fn from_launch(launch: &Launch, files: &dyn Files) -> Result<Self, String> {
        let program = launch.program_path(files)?;
        Ok(match launch.language.as_deref().map_or_else(|| Ok(Kind::of_path(&program)), Kind::named)? {
            Kind::Redcode => Self::Battle(replay(launch, &sound_config(&program, files)?, files)?.into()),
            Kind::Dunk => match launch.task.unwrap_or(TaskChoice::Number(1)) {
                TaskChoice::Number(number) => Self::Dunk { program, task: Some(number) },
                TaskChoice::Failing => Self::Dunk { program, task: None },
            },
            Kind::Disco => Self::Disco { program },
            Kind::ProGame => Self::ProGame { program, seed: launch.seed },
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
fn replay(launch: &Launch, config: &Config, files: &dyn Files) -> Result<Replay, String> {
    if let Some(task) = launch.task {
        let goal = if let TaskChoice::Number(number) = task { Some(number) } else { None };
        if let Some(replay) = crate::course::goal_replay(&launch.program_path(files)?, goal, launch.stop_at, files)? {
            return Ok(replay);
        }
    }
    if launch.round != Some(RoundChoice::Lost) {
        return Replay::from_launch(launch, config, files);
    }
    let Replay { matchup, opening, .. } =
        Replay::from_launch(&Launch { round: None, ..launch.clone() }, config, files)?;
    let are_given = launch.rounds.is_some() || matchup.rules.rounds == Rounds::EveryPlacement;
    let rounds = if are_given { matchup.rules.rounds } else { Rounds::Configured };
    let stage = Stage::set(&Rules { rounds, ..matchup.rules }, config, files.read_regular(&matchup.first)?, 1)?;
    let opponents = if matchup.opponents.is_empty() { Opponents::Configured } else { Opponents::At(matchup.opponents) };
    let lost = Benchmark::set(stage, opponents, files)
        .and_then(|benchmark| benchmark.lost_round(&benchmark.play(None, &JobControl::unattended())?, files));
    let lost = lost
        .map_err(|error| error.shown_beside(&matchup.first))?
        .ok_or("this warrior lost no round when it was scored, so there is none to debug")?
        .replay;
    Ok(if opening == Opening::Start { lost } else { Replay { opening, ..lost } })
}
