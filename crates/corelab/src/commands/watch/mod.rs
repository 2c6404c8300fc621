//! A run, live in the terminal.

pub mod pictures;
mod player;
mod screen;

use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::path::PathBuf;

use corelab_debug::Launch;
use serde_json::json;

use self::player::{MAX_SPEED, Player};
use crate::failure::{Failure, Outcome};
use crate::hill_flags::HillFlags;
use crate::input::{self, LanguageFlag};
use crate::terminal;
use crate::{languages, output};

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
    /// Which Dunk task [default: 1]
    #[arg(long, value_name = "N")]
    task: Option<NonZeroU64>,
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
    let (options, known) = (args.hill.options()?, languages::standard());
    let paths = input::files(&args.paths, &known.extensions())?;
    if paths.iter().any(|path| input::is_stdin(path)) {
        return Err(Failure::usage("`watch` takes its keys from standard input, so it cannot read a program there"));
    }
    let inputs: Vec<_> = paths.iter().map(|path| args.language.open(path, &known)).collect::<Outcome<_>>()?;
    let language = inputs.first().ok_or_else(|| Failure::usage("there is nothing to watch"))?.language.id();
    if inputs.len() > 1 && inputs.iter().any(|input| input.language.id() != "redcode") {
        return Err(Failure::usage("only Redcode warriors can be watched together"));
    }
    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    let fields = json!({
        "program": paths[0], "opponents": paths[1..], "language": language,
        "seed": args.seed, "round": args.round, "task": args.task,
    });
    let machine =
        Launch::new(fields).and_then(|launch| languages::launch(&launch, &options)).map_err(Failure::input)?;
    if !io::stdout().is_terminal() {
        return Err(Failure::usage("`watch` needs a terminal; `run` and `battle` print their results instead"));
    }
    let mut player = Player::new(machine, args.speed, args.paused);
    terminal::show(&mut player)?;
    player.debugger.present().outcome().map_or(Ok(()), output::line)
}
