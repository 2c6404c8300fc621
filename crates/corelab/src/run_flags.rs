//! What `watch`, `debug` and `why` run, and `share` shares.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use corelab_analysis::matchup::{Matchup, Opening, Replay, Rounds, Rules};
use corelab_analysis::profile::Ending;
use corelab_api::Kind;
use corelab_api::course::goal_replay;
use corelab_api::launch::Target;
use corelab_base::Host;
use corelab_share::{Battle, is_link};

use crate::failure::{CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host;
use crate::input::{self, LanguageFlag};

#[derive(clap::Args)]
pub struct RunFlags {
    /// A warrior and its opponents, a link from `share`, or one program in another language
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Decides where the warriors start, as for `battle`; in ProGame, it decides the dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which round of that battle [default: 1]
    #[arg(long, value_name = "N")]
    round: Option<NonZeroU64>,
    /// For a warrior alone that uses P-space: pretend that each earlier round was a `win`, a `tie` or a `loss` [default round: 2]
    #[arg(long, value_name = "ENDING")]
    after: Option<Ending>,
    /// How many rounds the battle has, which a warrior can read as ROUNDS [default: 100]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Take the round from a battle that was played with --every-placement
    #[arg(long, conflicts_with = "rounds")]
    every_placement: bool,
    /// Start at this cycle, when the first warrior has run that many instructions
    #[arg(long, value_name = "CYCLE", group = "opening")]
    stop_at: Option<u64>,
    /// Start when all warriors together have run this many instructions
    #[arg(long, value_name = "STEP", group = "opening")]
    stop_at_step: Option<u64>,
    /// Start just before the write that decided the round, as `why` finds it
    #[arg(long, group = "opening")]
    stop_at_cause: bool,
    /// Put a dummy target in this cell, and start just before the warrior scans it
    #[arg(long, value_name = "CELL", group = "opening")]
    scan: Option<u32>,
    /// Start where the `;expect` claim on this line fails, with its `given` applied
    #[arg(long, value_name = "LINE", group = "opening")]
    test: Option<u32>,
    /// Which Dunk task or goal of a lesson, or `failing` for the first that fails [default: 1]
    #[arg(long, value_name = "N", value_parser = task)]
    task: Option<Task>,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    hill: HillFlags,
}

/// `None` for the first that fails.
#[derive(Clone, Copy)]
struct Task(Option<usize>);

fn task(text: &str) -> Result<Task, &'static str> {
    let number = || text.parse::<NonZeroUsize>().map_err(|_| "write a number from 1, or `failing`");
    Ok(Task(if text == "failing" { None } else { Some(number()?.get()) }))
}

impl RunFlags {
    /// With the host whose files it is among.
    pub fn target(&self, command: &str) -> CommandResult<(Target, Host)> {
        match self.link() {
            Some(link) => self.of_link(link),
            None => Ok((self.of_files(command)?, host::this_machine())),
        }
    }

    pub fn link(&self) -> Option<&str> {
        self.paths.iter().filter_map(|path| path.to_str()).find(|word| is_link(word))
    }

    fn opening(&self) -> Opening {
        Opening::of(self.stop_at, self.stop_at_step, self.scan, self.test, self.stop_at_cause)
    }

    /// The flags can choose another moment of its battle.
    fn of_link(&self, link: &str) -> CommandResult<(Target, Host)> {
        let names_rounds = self.rounds.is_some() || self.every_placement || self.after.is_some();
        if self.paths.len() > 1 || self.seed.is_some() || names_rounds || self.hill != HillFlags::default() {
            return Err(Failure::usage(
                "a link already has its warriors, hill and seed, so leave out the other files and flags",
            ));
        }
        let battle = Battle::open(link).map_err(Failure::input)?;
        let (host, mut replay) = (Host { files: battle.disk(), ..host::this_machine() }, battle.replay);
        let opening = self.opening();
        if self.round.is_some_and(|round| round.get() != replay.round) || self.scan.or(self.test).is_some() {
            // They were made in another run.
            replay.assignments.clear();
        }
        if self.round.is_some() || opening != Opening::Start {
            (replay.round, replay.opening) = (self.round.map_or(replay.round, NonZeroU64::get), opening);
        }
        Ok((Target::Battle(Box::new(replay)), host))
    }

    fn of_files(&self, command: &str) -> CommandResult<Target> {
        let (rules, mut paths) =
            (self.hill.rules(&self.paths[0])?, input::files(&self.paths, &corelab_api::languages().extensions()));
        if paths.iter().any(|path| input::is_stdin(path)) {
            return Err(Failure::usage(format_args!(
                "`{command}` cannot read a program from standard input; name a file"
            )));
        }
        let kinds: Vec<_> = paths
            .iter()
            .map(|path| Ok(self.language.open(path, &rules.options())?.kind))
            .collect::<CommandResult<_>>()?;
        let kind = *kinds.first().ok_or_else(|| Failure::usage(format_args!("there is nothing to {command}")))?;
        if kinds.len() > 1 && kinds.iter().any(|kind| *kind != Kind::Redcode) {
            return Err(Failure::usage("only Redcode warriors can be run together"));
        }
        let program = paths.remove(0);
        if let Some(Task(goal)) = self.task.filter(|_| kind == Kind::Redcode)
            && let Some(replay) = goal_replay(&program, goal, self.stop_at, &host::Disk).map_err(Failure::input)?
        {
            return Ok(Target::Battle(Box::new(replay)));
        }
        Ok(match kind {
            Kind::Redcode => {
                let narrow =
                    |seed| u32::try_from(seed).map_err(|_| Failure::input(format_args!("`seed` is too large: {seed}")));
                let (seed, rounds) =
                    (self.seed.map(narrow).transpose()?, self.rounds.map(Rounds::Count).unwrap_or_default());
                let rounds = if self.every_placement { Rounds::EveryPlacement } else { rounds };
                let matchup = Matchup { first: program, opponents: paths, rules: Rules { seed, rounds, ..rules } };
                let round = self.round.map_or(1 + u64::from(self.after.is_some()), NonZeroU64::get);
                Target::Battle(Box::new(Replay { after: self.after, ..Replay::new(matchup, round, self.opening()) }))
            }
            Kind::Dunk => Target::Dunk { program, task: self.task.map_or(Some(1), |task| task.0) },
            Kind::Disco => Target::Disco { program },
            Kind::ProGame => Target::ProGame { program, seed: self.seed },
        })
    }
}
