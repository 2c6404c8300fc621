mod kept;
mod report;

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use corelab_analysis::matchup::Stage;
use corelab_arena::challenge::{self, Challenge, Entry, Report};
use corelab_arena::tournament::Ranking;
use corelab_arena::{Error, Opponents};
use serde_json::json;

use crate::failure::CommandResult;
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::{self, OpponentFlags, PlacementFlags};
use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// The challenger; - is standard input
    file: PathBuf,
    #[command(flatten)]
    opponents: OpponentFlags,
    /// Rounds for each pair [default: as in corelab.toml, or else 100; on a small hill, every placement]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// How many extra rounds it may play in all, to settle a close result [default: 100000 on hill 94; with --rounds, 0]
    #[arg(long, value_name = "ROUNDS", conflicts_with = "seed")]
    budget: Option<u64>,
    #[command(flatten)]
    placements: PlacementFlags,
    /// How to rank the warriors: average, push-off or diversity [default: that of a kept hill, or else average]
    #[arg(long, value_name = "NAME")]
    ranking: Option<Ranking>,
    /// Keep the folder of --against as a hill: copy the challenger in if it enters, and move those that leave to its archive
    #[arg(long, requires = "against", conflicts_with_all = ["defines", "seed", "sample", "every_placement"])]
    accept: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> CommandResult {
    args.threads.apply()?;
    let (file, folder) = (input::read(&args.file)?, kept::folder(&args)?);
    let (rules, config) = match &folder {
        Some(folder) => (kept::rules(&args, folder)?, folder.config()?),
        None => (args.hill.rules(&args.file)?, corelab_api::sound_config(&args.file, &Disk)?),
    };
    let kept = folder.as_ref().and_then(|folder| folder.ledger.as_ref());
    let usual_rounds = kept.map_or(challenge::rounds(&config), |ledger| ledger.rounds(&config));
    let rules = args.placements.rules(args.rounds, usual_rounds, rules);
    let stage = Stage::set(&rules, &config, file.clone(), 1)?;
    corelab_api::require_code(&stage.first)?;
    let (name, hill) = (stage.first.title().into_owned(), stage.hill().name);
    let (benchmark, ledger) = match &folder {
        Some(folder) => {
            kept::check_for_a_copy(&args, folder, &file)?;
            // Unlike other opponents, a kept hill may be empty.
            let benchmark = scoring::reported_benchmark(stage, Opponents::At(vec![folder.path.clone()]))?;
            let ledger = kept::ledger(&args, folder, &benchmark)?;
            (benchmark, Some(ledger))
        }
        None => (args.opponents.benchmark(stage)?, None),
    };
    let mut entry = Entry::new(benchmark, &Disk)?;
    ledger.iter().for_each(|ledger| entry.keep_to(ledger));

    let budget = args.budget.unwrap_or(if args.rounds.is_some() { 0 } else { entry.usual_budget() });
    let ranking = args.ranking.or(ledger.as_ref().map(|ledger| ledger.ranking)).unwrap_or_default();
    let challenge = match entry.is_unopposed() && entry.places > 0 {
        true => None,
        false => Some(play(Challenge::new(&entry, budget, true, &Disk)?.ranked_by(ranking), args.json)?),
    };
    let report = challenge.as_ref().and_then(Challenge::report);
    let (mut value, mut text) = match &report {
        Some(report) => {
            let age = |file| folder.as_ref().map(|folder| folder.age_of(file).unwrap_or(0));
            let ages: Vec<u64> = report.ranking.iter().filter_map(|duel| age(duel.ranked.file)).collect();
            (report::json(report, &ages), report::text(report, &ages))
        }
        None => (
            report::unopposed_json(&entry, &file.path.to_string_lossy(), &name, hill),
            report::unopposed_text(&entry, &name),
        ),
    };
    if let Some((mut folder, ledger)) = folder.zip(ledger).filter(|_| args.accept) {
        let leavers = leavers(&entry, report.as_ref());
        let enters = leavers.is_some();
        let accepted = folder.accept(ledger, (&file, &name), leavers)?;
        text = format!("{text}\n\n{}", report::accepted_text(&accepted, enters));
        value["accepted"] = json!(accepted);
    }
    if args.json { output::json(&value) } else { output::line(text) }
}

/// To the end, or else the command ends.
fn play(mut challenge: Challenge<'_>, as_json: bool) -> CommandResult<Challenge<'_>> {
    let progress = Progress::new("pairs");
    let is_interrupted = progress.track(|control| {
        challenge.play(control)?;
        progress.relabel("playing extra rounds to settle a close result");
        while challenge.play_on(control)? {}
        Ok::<_, Error>(control.cancelled.load(Ordering::Relaxed))
    })?;
    if is_interrupted {
        output::note("interrupted before there was a rank; run the same command again to continue");
        if as_json {
            output::json(&json!({"interrupted": true}))?;
        }
    }
    progress::ending(is_interrupted).map(|()| challenge)
}

/// The files that are killed or pushed off. `None` if the challenger does not enter, and so changes nothing.
fn leavers<'a>(entry: &'a Entry, report: Option<&Report<'a>>) -> Option<Vec<&'a str>> {
    let pushed_off = report.iter().flat_map(|report| report.ranking.iter().skip(entry.places));
    let leavers = entry.kills.killed.iter().map(String::as_str).chain(pushed_off.map(|duel| duel.ranked.file));
    report.is_none_or(|report| report.enters).then(|| leavers.collect())
}
