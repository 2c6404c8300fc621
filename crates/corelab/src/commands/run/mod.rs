mod redcode;

use std::path::PathBuf;

use crate::failure::Outcome;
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
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> Outcome {
    let input = args.language.open(&args.file, &languages::standard())?;
    redcode::run(input.file, &args.hill.options()?, args.json)
}
