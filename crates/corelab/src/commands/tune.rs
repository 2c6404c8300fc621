use std::path::PathBuf;
use std::time::Duration;

use corelab_analysis::matchup::Rounds;
use corelab_arena::tune::{Confirmation, Range, Refused, Report, Search};
use corelab_base::table::{row, table};
use corelab_base::wording::{counted, listed, printable};
use corelab_base::{Document, Files, SourceFile};

use crate::failure::{CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host::{self, Disk};
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::{OpponentFlags, PlacementFlags, difference_text};
use crate::{input, output, scoring};

#[derive(clap::Args)]
pub struct Args {
    /// The warrior; - is standard input
    file: PathBuf,
    /// An EQU and its values: LO..HI, with both ends; LO..HI:STEP; or a list, as in 5,9,20..30. May be repeated
    #[arg(long, required = true, value_name = "NAME=VALUES")]
    vary: Vec<Range>,
    /// Put the new values in the file, if they are confirmed to be better
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    opponents: OpponentFlags,
    /// How many candidates start each pass
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=20_000))]
    candidates: u32,
    /// Passes after the first vary the best candidates so far
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=1000))]
    passes: u32,
    /// Rounds against each opponent in the confirmation, and the limit to which the stages grow [default: 400]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    #[command(flatten)]
    placements: PlacementFlags,
    /// Stop searching after so long, as in 90, 10m or 2h, and confirm the best so far
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    Some(progress::time_limit(text)?)
        .filter(|limit| !limit.is_zero())
        .ok_or("write a time above zero, as in 90, 10m or 2h")
}

pub fn run(args: Args) -> CommandResult {
    if args.write && input::is_stdin(&args.file) {
        return Err(Failure::usage("--write needs a file, not standard input"));
    }
    args.threads.apply()?;
    args.time_limit.into_iter().for_each(progress::limit_time);
    let rules = args.placements.rules(args.rounds, Rounds::Usual(400), args.hill.rules(&args.file)?);
    let stage = corelab_api::stage(input::read(&args.file)?, &rules, 1, &Disk)?;
    if args.write {
        host::ensure_rewritable(&args.file)?;
    }
    let benchmark = args.opponents.benchmark(stage)?;
    let (subject, lineup, terms) = (&benchmark.stage.first, &benchmark.lineup, benchmark.terms);
    let document = Document {
        path: Some(subject.file.path.clone()),
        config: corelab_api::sound_config(&args.file, &Disk)?.into(),
        files: host::this_machine().files,
        ..Document::from_text(&subject.file.text)
    };
    let search = Search {
        document: &document,
        options: benchmark.stage.options(),
        assembly: &subject.assembly,
        ranges: &args.vary,
        opponents: &lineup.entrants,
        terms,
        candidates: args.candidates as usize,
        passes: args.passes,
    };
    let progress = Progress::new("assembling");
    let tuning = progress.track(|control| search.run(control, &|stage| progress.relabel(stage)))?;

    // The results are printed even if the file cannot be written, since they took long to find.
    let writing = (args.write && tuning.is_confirmed()).then(|| write(&subject.file, &search.rewritten(&tuning)?));
    let report = search.report(&args.file, tuning, progress::is_out_of_time(), matches!(writing, Some(Ok(()))));
    if args.json {
        output::json(&report)?;
    } else {
        let (name, opponents) = (scoring::short(&subject.title()), counted(lineup.entrants.len(), "opponent"));
        let ending = match (report.written, args.write) {
            (true, _) => format!("\nWrote the new values to {}.", args.file.display()),
            (false, true) => format!("\n{} is unchanged.", args.file.display()),
            (false, false) if report.confirmed => "\n--write puts the new values in the file.".to_owned(),
            (false, false) => String::new(),
        };
        output::line(format_args!(
            "{name} against {opponents} on hill {}\n\n{}{ending}",
            report.hill,
            to_text(&report)
        ))?;
    }
    writing.transpose()?;
    progress::ending(report.interrupted)
}

fn write(file: &SourceFile, text: &str) -> CommandResult {
    if Disk.read(&file.path)?.text != file.text {
        return Err(Failure::input(format_args!("{} was edited during the search", file.path.display())));
    }
    Ok(host::rewrite(file, text)?)
}

fn to_text(report: &Report) -> String {
    let mut stages = vec![row!["Pass", "Candidates", "Rounds", "Best"]];
    for stage in &report.stages {
        stages.push(row![stage.pass, stage.candidates, stage.rounds, format!("{:.1}", stage.best)]);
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
    parts.extend(stop.map(|(_, stop)| format!("{stop}: the search ended early, with the best that it had found.")));
    parts.push(match report.confirmation {
        None if stop.is_some() && report.stages.is_empty() => "No candidate had finished its rounds.".to_owned(),
        None if report.stages.is_empty() && report.dropped > 0 => {
            "No other values that were tried keep the claims.".to_owned()
        }
        None if report.stages.is_empty() => "All the values that were tried give the same code.".to_owned(),
        None if !report.refused.is_empty() => "None of the best candidates keeps the claims.".to_owned(),
        None => "No candidate beat the present values.".to_owned(),
        Some(Confirmation { rounds, old_score, score, gain, interval, .. }) => format!(
            "{constants}\n\n{}, the score goes from {:.1} to {:.1}.\nGain: {}: {}",
            match report.every_placement {
                true => format!("At all {rounds} placements"),
                false => format!("On {} each at fresh placements", counted(rounds, "round")),
            },
            old_score,
            score,
            difference_text(gain, interval),
            if report.confirmed { "a real gain" } else { "not confirmed" },
        ),
    });
    parts.join("\n\n")
}
