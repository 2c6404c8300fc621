//! A run, live in the terminal.

mod command_line;
pub mod pictures;
mod player;
mod screen;

use std::io::{self, IsTerminal};

pub use self::command_line::{command_line, shell_word};
use self::player::{MAX_SPEED, Player};
use crate::failure::{CommandResult, Failure};
use crate::run_flags::RunFlags;
use crate::{output, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// Instructions a second, by all warriors together [default: to suit the size of the core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_SPEED))]
    speed: Option<u64>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(args: Args) -> CommandResult {
    let (mut target, host) = args.run.target("watch")?;
    let machine = target.start(&host).map_err(Failure::input)?;
    if !io::stdout().is_terminal() {
        return Err(Failure::usage("`watch` needs a terminal; `run` and `battle` print their results instead"));
    }
    let mut player = Player::new(machine, args.speed, args.paused);
    terminal::show(&mut player)?;
    player.debugger.present().outcome().map_or(Ok(()), output::line)
}
