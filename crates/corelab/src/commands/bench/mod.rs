mod population;
mod report;

use std::path::{Path, PathBuf};

use corelab_analysis::matchup::{Rounds, Stage};
use corelab_arena::bench::Depth;
use corelab_arena::population::unscored;
use corelab_base::Files;

use crate::failure::{CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::{OpponentFlags, PlacementFlags};
use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// The warrior; - is standard input. Name several, or a folder, to rank them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    opponents: OpponentFlags,
    /// Also score an earlier version in the same rounds, and say whether the difference is more than luck
    #[arg(long, value_name = "OLD")]
    compare: Option<PathBuf>,
    /// Rounds against each opponent [default: as in corelab.toml, or else 200; on a small hill, every placement]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Keep playing until the score is accurate to this many points, with 95% confidence
    #[arg(long, value_name = "POINTS", value_parser = precision, conflicts_with = "every_placement")]
    precision: Option<f64>,
    #[command(flatten)]
    placements: PlacementFlags,
    /// Also list every opponent, how and when the losses came, and a round to debug for each
    #[arg(long)]
    full: bool,
    /// Print a few lines: the score, the hardest opponents, and the main weak spot
    #[arg(long, conflicts_with_all = ["full", "json"])]
    brief: bool,
    /// Do not replay lost rounds to say why they were lost
    #[arg(long)]
    no_losses: bool,
    /// Print one JSON object, or a line of JSON for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

fn precision(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|points: &f64| points.is_finite() && *points > 0.0)
        .ok_or("write a number of points above zero, as in 2 or 0.5")
}

impl Args {
    fn depth(&self) -> Depth {
        // A row has no room for causes.
        if self.no_losses || !(self.json || self.single().is_some()) { Depth::Results } else { Depth::Causes }
    }

    fn single(&self) -> Option<&Path> {
        if let [path] = &self.paths[..]
            && !Disk.is_folder(path)
        {
            Some(path)
        } else {
            None
        }
    }
}

pub fn run(args: Args) -> CommandResult {
    args.threads.apply()?;
    let rules = args.placements.rules(args.rounds, Rounds::Configured, args.hill.rules(&args.paths[0])?);
    let Some(path) = args.single() else { return population::run(&args, &rules) };
    let file = input::read(path)?;
    let stage = Stage::set(&rules, &corelab_api::sound_config(path, &Disk)?, file, 1);
    match &stage {
        Err(faulty) if args.json => population::print_errors(faulty)?,
        Ok(stage) if args.json && stage.first.warrior.code.is_empty() => {
            population::print_errors(&unscored(path, "it has no instructions"))?
        }
        _ => {}
    }
    let stage = stage?;
    let old =
        args.compare.as_ref().map(|path| Ok::<_, Failure>(stage.other_version(input::read(path)?)?)).transpose()?;
    [&stage.first].into_iter().chain(&old).try_for_each(corelab_api::require_code)?;
    let benchmark = args.opponents.benchmark(stage)?.with_precision(args.precision);

    let progress = Progress::new("rounds");
    let report = progress.track(|control| {
        benchmark.report(old.as_ref(), args.depth(), &Disk, control, &|bench| progress.say(report::so_far(bench)))
    })?;
    report.replay_problem.iter().for_each(|problem| output::note(format_args!("warning: {problem}")));
    if args.json {
        output::json(&report)
    } else if args.brief {
        output::line(report::brief(&report))
    } else {
        output::line(report::text(&report, &benchmark.stage.first, args.full))
    }?;
    progress::ending(report.interrupted)
}
