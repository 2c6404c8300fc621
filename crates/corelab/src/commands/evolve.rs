use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use corelab_analysis::matchup::Rounds;
use corelab_arena::{Candidates, LeftOut, Opponents, bundled};
use corelab_base::wording::{counted, printable, with_commas};
use corelab_base::{Files, SourceFile};
use corelab_redcode::Options;
use corelab_search::Objective;
use corelab_search::evolve::{self, Evolved, Milestone, Origin, Request};

use crate::failure::{CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::output;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::{self, OpponentFlags, PlacementFlags};
use crate::searching::{self, ObjectiveFlag};

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the run and its best warriors. If it holds a run, that one goes on
    #[arg(long, value_name = "FOLDER")]
    output: PathBuf,
    /// How long to run this time, as in 90, 10m or 8h
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = searching::time_limit)]
    time_limit: Duration,
    /// Start from these warriors, as files or folders, and not from corelab's own parts
    #[arg(long, value_name = "PATH", num_args = 1..)]
    from: Vec<PathBuf>,
    /// Start from random instructions
    #[arg(long, conflicts_with = "from")]
    from_nothing: bool,
    #[command(flatten)]
    objective: ObjectiveFlag,
    #[command(flatten)]
    opponents: OpponentFlags,
    #[command(flatten)]
    placements: PlacementFlags,
    /// The most rounds against each opponent for the reported score, and the value of ROUNDS [default: as in corelab.toml, or else 200]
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
    let mut given = read_all(&args.from)?;
    if given.is_empty() && !args.from.is_empty() {
        return Err(Failure::input(format_args!("--from found no warriors in {}", output::shown(&args.from[0]))));
    }
    let named = if let Opponents::At(paths) = args.opponents.chosen() { paths } else { Vec::new() };
    let opponents = Candidates::at(&named, None, &Disk)?.paths.into_iter().filter_map(|path| Disk.read(&path).ok());
    let near = args.from.first().unwrap_or(&args.output);
    let mut rules = args.placements.rules(args.rounds, Rounds::Configured, args.hill.rules(near)?);
    let defines = std::mem::take(&mut rules.defines);
    let first = evolve::stand_in(&args.output, &given, opponents, &Disk);
    let mut benchmark = args.opponents.benchmark(corelab_api::stage(first, &rules, 1, &Disk)?)?;
    benchmark.lineup.entrants.retain(|entrant| !evolve::is_a_result(&args.output, &entrant.path, &Disk));
    if benchmark.lineup.entrants.is_empty() {
        return Err(Failure::input("the only opponents are the run's own results; name others with --against"));
    }
    define(&mut given, &defines, &benchmark.stage.opponent_options())?;
    let origin = Origin::of(given, args.from_nothing);

    let _lock = corelab_disk::reserve(&args.output)?;
    let (progress, next_shown) = (Progress::without_counts("starting"), AtomicU64::new(0));
    let on_milestone = &|Milestone { seconds, score }| {
        // The first generations on a small hill pass several to a second.
        if next_shown.fetch_max(seconds as u64 + 1, Ordering::Relaxed) <= seconds as u64 {
            progress.aside(|| output::note(format_args!("after {}, the best scores {score:.1}", time_text(seconds))));
        }
    };
    let request = Request { folder: &args.output, origin, on_milestone };
    let objective = args.objective.objective;
    let evolved =
        searching::run_under(&progress, &benchmark, objective, Some(deadline), |job| evolve::evolve(job, request))?;
    scoring::report_left_out(&evolved.left_out);
    if args.json { output::json(&evolved) } else { output::line(text(&evolved)) }?;
    progress::ending(evolved.interrupted)
}

fn read_all(paths: &[PathBuf]) -> CommandResult<Vec<SourceFile>> {
    let Candidates { paths, passed_over } = Candidates::at(paths, None, &Disk)?;
    scoring::report_left_out(&passed_over);
    let read = |path: &PathBuf| {
        let left_out =
            |error: corelab_base::FileError| LeftOut { file: path.to_string_lossy().into(), reason: error.to_string() };
        Disk.read(path).map_err(|error| scoring::report_left_out(&[left_out(error)])).ok()
    };
    Ok(paths.iter().filter_map(read).collect())
}

/// In each warrior that has such an EQU.
fn define(given: &mut [SourceFile], defines: &[(String, String)], options: &Options) -> CommandResult {
    for (name, value) in defines {
        let (pair, mut is_used) = (format!("{name}={value}"), false);
        for file in &mut *given {
            if let Some(text) = bundled::with_values(&file.text, [&pair[..]].into_iter(), options) {
                (file.text, is_used) = (text, true);
            }
        }
        if !is_used {
            let name = printable(name);
            return Err(Failure::usage(format_args!("-D needs a warrior in --from that has an EQU named `{name}`")));
        }
    }
    Ok(())
}

fn time_text(seconds: f64) -> String {
    humantime::format_duration(Duration::from_secs(seconds.round() as u64)).to_string()
}

fn text(evolved: &Evolved) -> String {
    let Evolved { hill, opponents, judges, .. } = *evolved;
    let mut lines =
        Vec::from_iter(evolved.interrupted.then(|| "Interrupted: this is the best that it had found.".to_owned()));
    lines.push(format!(
        "It has played {} on hill {hill} in {}{}, against {}.",
        counted(with_commas(evolved.rounds), "round"),
        time_text(evolved.seconds.0),
        if evolved.resumed { ", with the earlier runs in this folder" } else { "" },
        counted(opponents, "opponent"),
    ));
    if evolved.new_history {
        lines.push(
            "The opponents or the objective are not those of the last run, so its scores no longer count.".to_owned(),
        );
    }
    let same_second = |one: &Milestone, next: &Milestone| one.seconds.round() == next.seconds.round();
    let history = Vec::from_iter(evolved.history.chunk_by(same_second).filter_map(<[_]>::last));
    if history.len() > 1 {
        let (last, rows) = (history.len() - 1, history.len().min(6));
        let shown = (0..rows).map(|row| history[row * last / (rows - 1)]);
        let shown = shown.map(|Milestone { seconds, score }| format!("{score:.0} at {}", time_text(*seconds)));
        lines.push(format!("The best over time: {}.", Vec::from_iter(shown).join(", ")));
    }
    let kept = evolved.kept.iter().map(output::shown);
    lines.extend(kept.map(|copy| format!("A file of yours stood in the place of a result. It is now {copy}.")));
    let measure = match evolved.objective {
        Objective::Points => "Score",
        Objective::Wins => "Percentage of rounds won",
        Objective::Worst => "Percentage won against the hardest opponent",
    };
    lines.push(format!("\nThe best warrior is {}. {}", output::shown(&evolved.file), evolved.strategy));
    let same_as = evolved.same_as.iter().map(output::shown);
    lines.extend(same_as.map(|file| format!("It has the same code as {file}: the run has found nothing better yet.")));
    lines.push(format!("{measure}: {}", scoring::score_text(evolved.score, evolved.interval)));
    lines.push(match evolved.judges_were_unseen {
        true => format!("That is against {}, which the run never met.", counted(judges, "other opponent")),
        false => "That is against the opponents that it was bred against. It may do worse against others.".to_owned(),
    });
    if judges < evolved.set_aside {
        lines.push(format!("There was no time for all {}, so the score is a rough one.", evolved.set_aside));
    }
    lines.push("\nThe same command goes on from here. A longer --time-limit finds more.".to_owned());
    lines.join("\n")
}
