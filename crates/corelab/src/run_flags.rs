//! What `watch` and `debug` run.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use corelab_languages::{Kind, Target};
use corelab_redcode::matchup::{Matchup, Opening, Replay, Rounds, Rules};

use crate::failure::{Failure, Outcome};
use crate::hill_flags::HillFlags;
use crate::input::{self, LanguageFlag};

#[derive(clap::Args)]
pub struct RunFlags {
    /// A warrior and its opponents, or one program in another language
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// As for `battle`; for ProGame, what decides the dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which round of that battle [default: 1]
    #[arg(long, value_name = "N")]
    round: Option<NonZeroU64>,
    /// How many rounds the battle has, which a warrior can read as ROUNDS [default: 100]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// The battle is a duel at every placement, as for `battle`
    #[arg(long, conflicts_with = "rounds")]
    every_placement: bool,
    /// Start when the first warrior has run so many instructions
    #[arg(long, value_name = "CYCLE")]
    stop_at: Option<u64>,
    /// Put a target in this cell, and start just before it is scanned
    #[arg(long, value_name = "CELL", conflicts_with = "stop_at")]
    scan: Option<u32>,
    /// Apply the `given` of the claim on this line, and start where it fails
    #[arg(long, value_name = "LINE", conflicts_with_all = ["stop_at", "scan"])]
    test: Option<u32>,
    /// Which Dunk task, or `failing` for the first that fails [default: 1]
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
    pub fn target(&self, command: &str) -> Outcome<Target> {
        let (rules, mut paths) =
            (self.hill.rules(&self.paths[0])?, input::files(&self.paths, &corelab_languages::all().extensions()));
        if paths.iter().any(|path| input::is_stdin(path)) {
            return Err(Failure::usage(format_args!(
                "`{command}` takes its keys from standard input, so it cannot read a program there"
            )));
        }
        let kinds: Vec<_> =
            paths.iter().map(|path| Ok(self.language.open(path, &rules.options())?.kind)).collect::<Outcome<_>>()?;
        let kind = *kinds.first().ok_or_else(|| Failure::usage(format_args!("there is nothing to {command}")))?;
        if kinds.len() > 1 && kinds.iter().any(|kind| *kind != Kind::Redcode) {
            return Err(Failure::usage("only Redcode warriors can be run together"));
        }
        let program = paths.remove(0);
        Ok(match kind {
            Kind::Redcode => {
                let narrow =
                    |seed| u32::try_from(seed).map_err(|_| Failure::input(format_args!("`seed` is too large: {seed}")));
                let (seed, rounds) =
                    (self.seed.map(narrow).transpose()?, self.rounds.map(Rounds::Count).unwrap_or_default());
                let rounds = if self.every_placement { Rounds::EveryPlacement } else { rounds };
                let matchup = Matchup { first: program, opponents: paths, rules: Rules { seed, rounds, ..rules } };
                let opening = Opening::of(self.stop_at, self.scan, self.test);
                Target::Battle(Box::new(Replay { matchup, round: self.round.map_or(1, NonZeroU64::get), opening }))
            }
            Kind::Dunk => Target::Dunk { program, task: self.task.map_or(Some(1), |task| task.0) },
            Kind::Disco => Target::Disco { program },
            Kind::ProGame => Target::ProGame { program, seed: self.seed },
        })
    }
}
