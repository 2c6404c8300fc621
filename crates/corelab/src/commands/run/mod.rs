mod dunk;
mod grid;
mod redcode;

use std::path::PathBuf;

use corelab_dunk::Dunk;
use corelab_grid::{Disco, ProGame};

use crate::failure::{Failure, Outcome};
use crate::hill_flags::HillFlags;
use crate::input::LanguageFlag;
use crate::languages;

#[derive(clap::Args)]
pub struct Args {
    /// A source file; - is standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Dunk: run only this task, counted from 1
    #[arg(long, value_name = "N")]
    task: Option<usize>,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> Outcome {
    let input = args.language.open(&args.file, &languages::standard())?;
    let options = args.hill.options()?;
    match input.language.id() {
        Dunk::ID => dunk::run(&input, args.task, args.json),
        other if args.task.is_some() => Err(Failure::usage(format_args!("`--task` is for Dunk, not for {other}"))),
        Disco::ID => grid::disco(&input, args.json),
        ProGame::ID => grid::progame(&input, args.json),
        _ => redcode::run(input.file, &options, args.json),
    }
}
