//! The grid puzzles, played in the terminal.

mod disco;
mod menu;
mod profile;
mod profiles;
mod progame;
mod screen;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use corelab_api::Kind;
use corelab_grid::{Disco, ProGame};
use corelab_redcode::Options;

use self::profile::Profile;
use self::screen::{Game, Session};
use crate::failure::{CommandResult, Failure};
use crate::input::{self, LanguageFlag, require_part};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// disco, progame, or a puzzle file of your own; with none, a menu
    #[arg(value_name = "GAME")]
    game: Option<PathBuf>,
    /// Alien Disco: start on this bundled board
    #[arg(long, value_name = "N", conflicts_with = "profile")]
    board: Option<usize>,
    /// ProGame: play with this profile
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(Profile::COUNT)))]
    profile: Option<u8>,
    /// ProGame: what decides the dice [default: chance]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(args: Args) -> CommandResult {
    let game = choose(&args)?;
    if !io::stdout().is_terminal() {
        return Err(Failure::usage("`play` needs a terminal; `run` and `solve` print their results instead"));
    }
    terminal::show(&mut Session::new(game))
}

fn choose(args: &Args) -> CommandResult<Box<dyn Game>> {
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let name = args.game.as_ref().map(|game| game.to_string_lossy().to_lowercase());
    match (name.as_deref(), args.board, args.profile) {
        (None, None, None) => Ok(Box::new(menu::Menu { seed })),
        (None, Some(_), _) | (Some(Disco::ID), _, None) => {
            Ok(Box::new(disco::Floor::bundled(args.board.unwrap_or(1)).map_err(Failure::usage)?))
        }
        (None | Some(ProGame::ID), None, profile) => {
            let profiles = profiles::Profiles::in_data_folder(seed).map_err(Failure::usage)?;
            let Some(number) = profile else { return Ok(Box::new(profiles)) };
            let advice = |error| Failure::input(format_args!("{error}; `corelab play progame` can erase it"));
            Ok(Box::new(profiles.open(number).map_err(advice)?))
        }
        (Some(_), None, None) => own_file(args.game.as_deref().unwrap_or(Path::new("")), args, seed),
        _ => Err(Failure::usage("`--board` goes with `play disco`, and `--profile` with `play progame`")),
    }
}

fn own_file(path: &Path, args: &Args, seed: u64) -> CommandResult<Box<dyn Game>> {
    if input::is_stdin(path) {
        return Err(Failure::usage("`play` takes its keys from standard input, so it cannot read a puzzle there"));
    }
    if !path.exists() && path.extension().is_none() {
        return Err(Failure::usage(format_args!(
            "{} is neither a file nor a game; the games are disco and progame",
            path.display()
        )));
    }
    let input = args.language.open(path, &Options::default())?;
    let text = &input.file.text;
    match input.kind {
        Kind::Disco => {
            let board = require_part(&input, corelab_grid::disco::parse(text).board)?;
            Ok(Box::new(disco::Floor::new(vec![(path.display().to_string(), board)], 0)))
        }
        Kind::ProGame => {
            let course = require_part(&input, corelab_grid::progame::parse(text).course)?;
            Ok(Box::new(progame::Attempts::new(course, None, seed)))
        }
        Kind::Redcode | Kind::Dunk => {
            Err(Failure::usage("only .disco and .progame files can be played; `watch` shows the others running"))
        }
    }
}
