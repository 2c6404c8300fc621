//! A run, live in the terminal.

mod command_line;
pub mod pictures;
mod player;
mod screen;

use std::io::{self, IsTerminal};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use corelab_languages::{Kind, Target};
use corelab_redcode::matchup::{Matchup, Replay, Rounds, Rules};

pub use self::command_line::command_line;
use self::player::{MAX_SPEED, Player};
use crate::failure::{Failure, Outcome};
use crate::hill_flags::HillFlags;
use crate::input::{self, LanguageFlag};
use crate::{host, output, terminal};

#[derive(clap::Args)]
pub struct Args {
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
    /// Which Dunk task [default: 1]
    #[arg(long, value_name = "N")]
    task: Option<NonZeroUsize>,
    /// Steps a second [default: to suit the machine]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_SPEED))]
    speed: Option<u64>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> Outcome {
    let machine = target(&args)?.start(&host::this_machine()).map_err(Failure::input)?;
    if !io::stdout().is_terminal() {
        return Err(Failure::usage("`watch` needs a terminal; `run` and `battle` print their results instead"));
    }
    let mut player = Player::new(machine, args.speed, args.paused);
    terminal::show(&mut player)?;
    player.debugger.present().outcome().map_or(Ok(()), output::line)
}

fn target(args: &Args) -> Outcome<Target> {
    let (rules, mut paths) =
        (args.hill.rules(&args.paths[0])?, input::files(&args.paths, &corelab_languages::all().extensions())?);
    if paths.iter().any(|path| input::is_stdin(path)) {
        return Err(Failure::usage("`watch` takes its keys from standard input, so it cannot read a program there"));
    }
    let kinds: Vec<_> =
        paths.iter().map(|path| Ok(args.language.open(path, &rules.options())?.kind)).collect::<Outcome<_>>()?;
    let kind = *kinds.first().ok_or_else(|| Failure::usage("there is nothing to watch"))?;
    if kinds.len() > 1 && kinds.iter().any(|kind| *kind != Kind::Redcode) {
        return Err(Failure::usage("only Redcode warriors can be watched together"));
    }
    let program = paths.remove(0);
    Ok(match kind {
        Kind::Redcode => {
            let narrow =
                |seed| u32::try_from(seed).map_err(|_| Failure::input(format_args!("`seed` is too large: {seed}")));
            let (seed, rounds) =
                (args.seed.map(narrow).transpose()?, args.rounds.map(Rounds::Count).unwrap_or_default());
            let matchup = Matchup { first: program, opponents: paths, rules: Rules { seed, rounds, ..rules } };
            Target::Battle(Box::new(Replay { matchup, round: args.round.map_or(1, NonZeroU64::get) }))
        }
        Kind::Dunk => Target::Dunk { program, task: args.task.map_or(1, NonZeroUsize::get) },
        Kind::Disco => Target::Disco { program },
        Kind::ProGame => Target::ProGame { program, seed: args.seed },
    })
}
