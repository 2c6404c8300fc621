use std::path::PathBuf;

use corelab_arena::challenge::{self, Challenge, Duel, Entry, Report};
use corelab_redcode::matchup::{Rounds, Rules};
use corelab_source::wording::counted;

use crate::failure::Outcome;
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::{OpponentFlags, PlacementFlag, interval_cell, rounds_text, score_text, short};
use crate::{input, output, warriors};
use corelab_source::table::{row, table};

#[derive(clap::Args)]
pub struct Args {
    /// The challenger; - is standard input
    file: PathBuf,
    #[command(flatten)]
    opponents: OpponentFlags,
    /// Rounds for each pair [default: as in corelab.toml, or else 100]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    #[command(flatten)]
    placements: PlacementFlag,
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
    let (rules, file) = (args.hill.rules(&args.file)?, input::read(&args.file)?);
    let rounds =
        args.placements.or(args.rounds.map_or(challenge::rounds(&input::config_of(&args.file)?), Rounds::Count));
    let stage = warriors::stage(file, &Rules { seed: args.seed, rounds, ..rules }, 1)?;
    warriors::require_code(&stage.first)?;
    let entry = Entry::new(args.opponents.benchmark(stage)?, &Disk)?;
    let mut challenge = Challenge::new(&entry, &Disk)?;
    Progress::new("pairs").track(|control| challenge.play(true, control))?;
    let Some(report) = challenge.report() else {
        output::note("interrupted before there was a rank; the same command goes on from the finished pairs");
        if args.json {
            output::json(&serde_json::json!({"interrupted": true}))?;
        }
        return progress::ending(true);
    };
    if args.json { output::json(&report) } else { output::line(text(&report)) }
}

fn text(report: &Report) -> String {
    let heading = format!(
        "{} challenges {} on hill {}, {} a pair, seed {}",
        short(report.challenger.name),
        counted(report.entrants - 1, "warrior"),
        report.hill,
        rounds_text(report.rounds, report.every_placement),
        report.seed,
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
    if report.could_soon_be_exact() {
        lines.push(format!("--every-placement plays all {} placements, and takes out the luck.", report.placements));
    }
    lines.join("\n")
}

fn ranking(report: &Report) -> String {
    let mut rows = vec![row!["", "Rank", "Warrior", "Score", "95% interval", "Challenger's W/L/T", "File"]];
    for Duel { ranked, challenger } in &report.ranking {
        let (mark, duel) = match challenger {
            Some(record) => ("", format!("{}/{}/{}", record.wins, record.losses, record.ties)),
            None => (">", String::new()),
        };
        let (score, interval) =
            (format!("{:.1}", ranked.score), ranked.interval.map(interval_cell).unwrap_or_default());
        rows.push(row![mark, ranked.rank, short(ranked.name), score, interval, duel, ranked.file]);
    }
    table(&rows, &[2, 6])
}
