use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use corelab_analysis::matchup::Rounds;
use corelab_base::Files;
use corelab_base::table::{row, table};
use corelab_base::wording::{counted, listed, printable, with_commas};
use corelab_search::tune::{Confirmation, Range, Refused, Report, RunnerUp, Saved, Tune};

use crate::failure::{CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::progress::{self, ThreadsFlag};
use crate::scoring::{OpponentFlags, PlacementFlags, difference_text};
use crate::searching::{self, ObjectiveFlag};
use crate::{input, output, scoring};

#[derive(clap::Args)]
pub struct Args {
    /// The warrior; - is standard input
    file: PathBuf,
    /// An EQU and the values to try: a range such as step=1..4000, which includes both ends; LO..HI:STEP; or a list such as 5,9,20..30 or mov,add. May be repeated
    #[arg(long, required = true, value_name = "NAME=VALUES")]
    vary: Vec<Range>,
    /// Put the new values in the file, if they are confirmed to be better
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    opponents: OpponentFlags,
    /// How many candidates (sets of values) to try in each pass
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=20_000))]
    candidates: u32,
    /// How many passes to make. Each after the first tries values near the best so far
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=1000))]
    passes: u32,
    /// Rounds against each opponent in the final check of the best values. More can confirm a smaller gain [default: 400]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    #[command(flatten)]
    placements: PlacementFlags,
    /// The longest that it may take, as in 90, 10m or 2h
    #[arg(long, value_name = "SECONDS", value_parser = searching::time_limit)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    objective: ObjectiveFlag,
    /// Keep the best values in this file after each pass, and go on from those that it has
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> CommandResult {
    let deadline = args.time_limit.map(searching::deadline);
    if args.write {
        searching::ensure_writable(&args.file)?;
    }
    args.threads.apply()?;
    let rules = args.placements.rules(args.rounds, Rounds::Usual(400), args.hill.rules(&args.file)?);
    let stage = corelab_api::stage(input::read(&args.file)?, &rules, 1, &Disk)?;
    corelab_api::require_code(&stage.first)?;
    let (benchmark, earlier) =
        (args.opponents.benchmark(stage)?, args.output.as_deref().map(earlier_run).transpose()?.flatten());
    let (subject, lineup, unsaved) = (&benchmark.stage.first, &benchmark.lineup, OnceLock::new());
    let on_pass = &|saved: &Saved| {
        let written = args.output.iter().try_for_each(|path| Disk.write(path, saved.text().as_bytes()));
        written.unwrap_or_else(|error| drop(unsaved.set(error)));
    };
    let (mut report, text) = searching::run(&benchmark, args.objective.objective, deadline, |job| {
        Tune {
            job,
            ranges: &args.vary,
            candidates: args.candidates as usize,
            passes: args.passes,
            earlier: earlier.as_ref(),
            on_pass,
        }
        .run()
    })?;

    // The results are printed even if a file cannot be written, since they took long to find.
    let writing = (args.write && report.confirmed).then(|| searching::write(&subject.file, &text));
    report.written = matches!(writing, Some(Ok(())));
    if args.json {
        output::json(&report)?;
    } else {
        let (name, opponents) = (scoring::short(&subject.title()), counted(lineup.entrants.len(), "opponent"));
        let ending = match (report.written, args.write) {
            (true, _) => format!("\n\nWrote the new values to {}.", args.file.display()),
            (false, true) => format!("\n\n{} is unchanged.", args.file.display()),
            (false, false) if report.confirmed => "\n\n--write puts the new values in the file.".to_owned(),
            (false, false) => String::new(),
        };
        output::line(format_args!(
            "{name} against {opponents} on hill {}\n\n{}{ending}",
            report.hill,
            to_text(&report)
        ))?;
    }
    writing.transpose()?;
    unsaved.into_inner().map_or(Ok(()), Err)?;
    progress::ending(report.interrupted)
}

/// A file that holds anything else is refused, and so left as it is.
fn earlier_run(path: &Path) -> CommandResult<Option<Saved>> {
    let read = |text: &str| {
        Saved::read(text)
            .map_err(|reason| Failure::usage(format_args!("cannot continue from {}: {reason}", path.display())))
    };
    Disk.kind(path).ok().map(|_| read(&Disk.read(path)?.text)).transpose()
}

fn to_text(report: &Report) -> String {
    let mut stages = vec![row!["Pass", "Candidates", "Rounds each", "Leader's score in fresh rounds"]];
    for stage in &report.stages {
        stages.push(row![
            stage.pass,
            with_commas(stage.candidates as u64),
            with_commas(stage.all_rounds as u64),
            format!("{:.1}", stage.best)
        ]);
    }
    let mut constants = vec![row!["Constant", "Old", "New"]];
    constants.extend(report.constants.iter().map(|constant| row![constant.name, constant.old, constant.new]));
    let constants = table(&constants, &[0]);

    let mut parts = Vec::from_iter((!report.stages.is_empty()).then(|| table(&stages, &[])));
    if report.rejected > 0 {
        parts.push(format!("{} did not assemble.", counted(report.rejected, "candidate")));
    }
    if report.dropped > 0 {
        parts.push(format!("{} broke a claim, and did not play.", counted(report.dropped, "candidate")));
    }
    if let Some(Refused { values, claim }) = report.refused.first() {
        let values = listed(values.iter().map(|(name, value)| format!("{name} = {value}")));
        let others = match report.refused.len() - 1 {
            0 => String::new(),
            others => format!("\n{} also broke a claim.", counted(others, "more candidate")),
        };
        parts.push(format!(
            "The best score came with {values}, but that breaks the claim on line {}: {}.{others}",
            claim.line,
            printable(&claim.message)
        ));
    }
    parts.extend(scoring::failed_claims(&report.failed_claims));
    let stop = [(report.interrupted, "Interrupted"), (report.timed_out, "Out of time")].into_iter().find(|(is, _)| *is);
    parts
        .extend(stop.map(|(_, stop)| format!("{stop}: the search was cut short, and this is the best that it found.")));
    parts.push(match report.confirmation {
        None if stop.is_some() && report.stages.is_empty() => "No candidate had finished its rounds.".to_owned(),
        None if report.stages.is_empty() && report.dropped > 0 => {
            "All the other values that were tried break an `;expect` claim.".to_owned()
        }
        None if report.stages.is_empty() => "All the values that were tried give the same code.".to_owned(),
        None if !report.refused.is_empty() => "Each of the best candidates breaks an `;expect` claim.".to_owned(),
        None => "No candidate clearly beat the present values.".to_owned(),
        Some(Confirmation { rounds, old_score, score, gain, interval, .. }) => format!(
            "{constants}\n\n{}, {} goes from {:.1} to {:.1}.\nGain: {}: {}",
            match report.every_placement && !report.timed_out && !report.interrupted {
                true => format!("At all {} placements", with_commas(rounds as u64)),
                false => format!("In {} against each opponent", counted(rounds, "fresh round")),
            },
            report.objective.measure(),
            old_score,
            score,
            difference_text(gain, interval),
            match report.confirmed {
                true => "a real gain",
                false if gain.0 > 0.0 && !report.every_placement => "not confirmed. More --rounds may settle it.",
                false => "not confirmed",
            },
        ),
    });
    let runner_up = |RunnerUp { values, score, gain, interval }: &RunnerUp| {
        let values = Vec::from_iter(values.iter().map(|(name, value)| format!("{name}={value}")));
        row![values.join(" "), format!("{score:.1}"), difference_text(*gain, *interval)]
    };
    let runners_up =
        Vec::from_iter([row!["Runner-up", "Score", "Gain"]].into_iter().chain(report.runners_up.iter().map(runner_up)));
    parts.extend((!report.runners_up.is_empty()).then(|| table(&runners_up, &[0, 2])));
    parts.join("\n\n")
}
