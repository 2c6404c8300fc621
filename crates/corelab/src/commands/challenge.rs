use std::path::PathBuf;
use std::sync::atomic::Ordering;

use corelab_arena::Error;
use corelab_arena::challenge::{self, Challenge, Duel, Entry, Report};
use corelab_base::table::{row, table};
use corelab_base::wording::{counted, grouped, with_commas};

use crate::failure::CommandResult;
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::{OpponentFlags, PlacementFlags, interval_cell, placements_text, rounds_text, score_text, short};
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
    let (rules, file) = (args.hill.rules(&args.file)?, input::read(&args.file)?);
    let rules =
        args.placements.rules(args.rounds, challenge::rounds(&corelab_api::sound_config(&args.file, &Disk)?), rules);
    let stage = corelab_api::stage(file, &rules, 1, &Disk)?;
    corelab_api::require_code(&stage.first)?;
    let entry = Entry::new(args.opponents.benchmark(stage)?, &Disk)?;
    let budget = args.budget.unwrap_or(if args.rounds.is_some() { 0 } else { entry.usual_budget() });
    let (mut challenge, progress) = (Challenge::new(&entry, budget, true, &Disk)?, Progress::new("pairs"));
    let is_interrupted = progress.track(|control| {
        challenge.play(control)?;
        progress.relabel("playing extra rounds to settle a close result");
        while challenge.play_on(control)? {}
        Ok::<_, Error>(control.cancelled.load(Ordering::Relaxed))
    })?;
    let Some(report) = challenge.report().filter(|_| !is_interrupted) else {
        output::note("interrupted before there was a rank; run the same command again to continue");
        if args.json {
            output::json(&serde_json::json!({"interrupted": true}))?;
        }
        return progress::ending(true);
    };
    if args.json { output::json(&report) } else { output::line(text(&report)) }
}

fn text(report: &Report) -> String {
    let heading = format!(
        "{} challenges {} on hill {}, {} for each pair{}",
        short(report.challenger.name),
        counted(report.entrants - 1, "warrior"),
        report.hill,
        rounds_text(report.rounds, report.every_placement),
        placements_text(report.placements),
    );
    format!("{heading}\n\n{}\n\n{}", verdict(report), ranking(report))
}

fn verdict(report @ Report { challenger, entrants, .. }: &Report) -> String {
    let score = challenger.interval.map(|interval| score_text(challenger.score, interval)).unwrap_or_default();
    let mut lines = vec![format!("Rank {} of {entrants}, with a score of {score}.", challenger.rank)];
    lines.extend(report.verdict());
    if !report.left_out.is_empty() {
        lines.push(format!("This is not the whole hill: {} could not play.", counted(report.left_out.len(), "file")));
    }
    let (further, budget) = (with_commas(report.further_rounds), with_commas(report.budget));
    lines.extend(match (report.is_settled, report.budget) {
        (true, _) => {
            (report.further_rounds > 0).then(|| format!("The result was close, and {further} extra rounds settled it."))
        }
        (false, 0) => {
            report.placements.sample().map(|_| "To settle that, allow extra rounds with --budget ROUNDS.".to_owned())
        }
        (false, _) => {
            Some(format!("The result is still close after {further} extra rounds, out of a --budget of {budget}."))
        }
    });
    lines.join("\n")
}

fn ranking(report: &Report) -> String {
    let mut rows = vec![row!["", "Rank", "Warrior", "Score", "95% interval", "Challenger won/lost/tied", "File"]];
    for Duel { ranked, challenger } in &report.ranking {
        let (mark, duel) = match challenger {
            Some(record) => ("", [record.wins, record.losses, record.ties].map(grouped).join("/")),
            None => (">", String::new()),
        };
        let (score, interval) =
            (format!("{:.1}", ranked.score), ranked.interval.map(interval_cell).unwrap_or_default());
        rows.push(row![mark, ranked.rank, short(ranked.name), score, interval, duel, output::shown(ranked.file)]);
    }
    table(&rows, &[2, 6])
}
