mod report;

use std::path::PathBuf;

use corelab_analysis::matchup::{Rounds, Rules};
use corelab_analysis::profile::Profile;
use corelab_arena::profile::Battles;
use serde::Serialize;

use crate::failure::{CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::OpponentFlags;
use crate::{input, output};

/// Against each opponent.
const ROUNDS: u32 = 50;
const SEED: u32 = 4000;

#[derive(clap::Args)]
#[command(mut_arg("against", |flag| flag.help("Also observe it in battle against these files or folders")))]
#[command(mut_arg("bundled", |flag| flag.help("Also observe it in battle against the bundled opponents")))]
pub struct Args {
    /// The warrior; - is standard input
    file: PathBuf,
    #[command(flatten)]
    opponents: OpponentFlags,
    /// Rounds against each opponent [default: 50]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Decides where in the core the warriors start, as pMARS's -F does [default: 4000]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// List every line and every scan, not only the busiest and those where something goes wrong
    #[arg(long)]
    full: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    file: String,
    name: &'a str,
    #[serde(flatten)]
    alone: &'a Profile,
    battles: Option<&'a Battles>,
}

pub fn run(args: Args) -> CommandResult {
    args.threads.apply()?;
    let rounds = args.rounds.or(args.opponents.are_given().then_some(ROUNDS)).map(Rounds::Count).unwrap_or_default();
    let rules = Rules { seed: args.seed, rounds, ..args.hill.rules(&args.file)? };
    let mut stage = corelab_api::stage(input::read(&args.file)?, &rules, 1, &Disk)?;
    corelab_api::require_code(&stage.first)?;
    stage.game(&[]).map_err(Failure::usage)?;
    let Some(alone) = Profile::of(&stage.first.assembly, u32::MAX, progress::catch_interrupt()) else {
        return progress::ending(true);
    };
    let mut battles = None;
    stage.rules.seed.get_or_insert(SEED.max(stage.hill().settings.min_distance + 1));
    if args.opponents.are_given() {
        let benchmark = args.opponents.benchmark(stage.clone())?;
        battles = Some(Progress::new("rounds").track(|control| benchmark.battles(control))?);
    }
    let (file, battles) = (stage.first.file.path.to_string_lossy().into(), battles.as_ref());
    match args.json {
        true => output::json(&Report { file, name: stage.first.assembly.name(), alone: &alone, battles })?,
        false => output::line(report::text(&stage, &alone, battles, args.full))?,
    }
    progress::ending(battles.is_some_and(|battles| battles.interrupted))
}
