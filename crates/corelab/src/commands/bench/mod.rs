mod report;

use std::path::PathBuf;

use corelab_redcode::matchup::{Rounds, Rules};

use crate::failure::{Failure, Outcome};
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::OpponentFlags;
use crate::{input, output, warriors};

#[derive(clap::Args)]
pub struct Args {
    /// The warrior; - is standard input
    file: PathBuf,
    #[command(flatten)]
    opponents: OpponentFlags,
    /// Also play an earlier version on the same placements, and say whether the difference is real
    #[arg(long, value_name = "OLD")]
    compare: Option<PathBuf>,
    /// Rounds against each opponent [default: as in corelab.toml, or else 200]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Decides the placements, as pMARS's -F does [default: 4000]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> Outcome {
    args.threads.apply()?;
    let rounds = args.rounds.map_or(Rounds::Configured, Rounds::Count);
    let rules = Rules { seed: args.seed, rounds, ..args.hill.rules(&args.file)? };
    let stage = warriors::stage(input::read(&args.file)?, &rules, 1)?;
    let old = args.compare.as_ref().map(|path| Ok::<_, Failure>(stage.understudy(input::read(path)?)?)).transpose()?;
    [&stage.first].into_iter().chain(&old).try_for_each(warriors::require_code)?;
    let benchmark = args.opponents.benchmark(stage)?;

    let report = Progress::new("rounds").track(|control| benchmark.report(old.as_ref(), &Disk, control))?;
    report.replay_problem.iter().for_each(|problem| output::note(format_args!("warning: {problem}")));
    if args.json { output::json(&report) } else { output::line(report::text(&report, &benchmark.stage.first)) }?;
    progress::ending(report.interrupted)
}
