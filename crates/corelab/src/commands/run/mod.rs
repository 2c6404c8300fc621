mod dunk;
mod grid;
mod redcode;

use std::path::PathBuf;

use corelab_api::Kind;

use crate::failure::{CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::input::LanguageFlag;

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

pub fn run(args: Args) -> CommandResult {
    let rules = args.hill.rules(&args.file)?;
    let input = args.language.open(&args.file, &rules.options())?;
    match input.kind {
        Kind::Dunk => dunk::run(&input, args.task, args.json),
        other if args.task.is_some() => {
            Err(Failure::usage(format_args!("`--task` is for Dunk, not for {}", other.id())))
        }
        Kind::Disco => grid::disco(&input, args.json),
        Kind::ProGame => grid::progame(&input, args.json),
        Kind::Redcode => redcode::run(input.file, &rules, args.json),
    }
}
