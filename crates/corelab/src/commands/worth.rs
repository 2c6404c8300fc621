use std::path::PathBuf;
use std::time::Duration;

use corelab_analysis::matchup::Rounds;
use corelab_base::table::{row, table};
use corelab_search::Objective;
use corelab_search::worth::{Line, worth};

use crate::failure::CommandResult;
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::progress::{self, ThreadsFlag};
use crate::scoring::{OpponentFlags, PlacementFlags, code_of};
use crate::{input, output, searching};

#[derive(clap::Args)]
pub struct Args {
    /// The warrior; - is standard input
    file: PathBuf,
    /// The longest that it may take, as in 5, 10m or 2h
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = searching::time_limit)]
    time_limit: Duration,
    #[command(flatten)]
    opponents: OpponentFlags,
    #[command(flatten)]
    placements: PlacementFlags,
    /// Rounds in a match, which matters to a warrior that reads ROUNDS or uses P-space [default: as in corelab.toml, or else 200]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> CommandResult {
    let deadline = searching::deadline(args.time_limit);
    args.threads.apply()?;
    let rules = args.placements.rules(args.rounds, Rounds::Configured, args.hill.rules(&args.file)?);
    let stage = corelab_api::stage(input::read(&args.file)?, &rules, 1, &Disk)?;
    corelab_api::require_code(&stage.first)?;
    let benchmark = args.opponents.benchmark(stage)?;
    let found = searching::run(&benchmark, Objective::Points, Some(deadline), worth)?;
    if args.json {
        output::json(&found)?;
    } else {
        let line = |line: &Line| row![line.line, code_of(line.line, &benchmark.stage.first.file.text), line.phrase()];
        output::line(format_args!(
            "{}\n\n{}",
            table(&Vec::from_iter(found.lines.iter().map(line)), &[1, 2]),
            found.basis()
        ))?;
    }
    progress::ending(found.interrupted)
}
