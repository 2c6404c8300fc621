//! The ranking and the matrix, as text and as CSV.

use corelab_arena::tournament::{Ranked, Ranking, Report};
use corelab_base::wording::{counted, grouped, printable};

use crate::failure::{CommandResult, Failure};
use crate::output;
use crate::scoring::{interval_cell, placements_text, ranking_text, rounds_text, short};
use corelab_base::table::{row, table};

/// A wider matrix would wrap on any terminal.
const WIDEST_TEXT_MATRIX: usize = 30;

pub fn text(report: &Report) -> String {
    let (warriors, rounds) = (
        counted(report.ranking.len() + report.unplayed.len(), "warrior"),
        rounds_text(report.rounds, report.every_placement),
    );
    let mut heading =
        format!("{warriors} on hill {}, {rounds} for each pair{}", report.hill, placements_text(report.placements));
    heading += &ranking_text(report.ranked_by);
    if report.pairs_played < report.pairs {
        heading += &format!(": only {} of {} pairs played", grouped(report.pairs_played), grouped(report.pairs));
    }
    heading.extend(report.matches.map(|matches| {
        format!(
            "\nPairs that use P-space played {matches} whole matches. Every opponent still has the same weight in a score."
        )
    }));
    let mut rows = vec![row!["Rank", "Warrior", "Score", "95% interval", "Wins", "Losses", "Ties"]];
    rows[0].extend(worth_heading(report, "Worth").into_iter().chain(row!["File"]));
    for Ranked { rank, file, name, score, interval, worth, record } in &report.ranking {
        let (score, interval) = (format!("{score:.1}"), interval.map_or("-".to_owned(), interval_cell));
        let [wins, losses, ties] = [record.wins, record.losses, record.ties].map(grouped);
        let mut row = row![rank, short(name), score, interval, wins, losses, ties];
        row.extend(worth.map(|worth| format!("{worth:.1}")).into_iter().chain([output::shown(file)]));
        rows.push(row);
    }
    let mut parts = vec![heading];
    if !report.ranking.is_empty() {
        parts.extend([table(&rows, &[1, rows[0].len() - 1]), text_matrix(report)]);
    }
    if !report.unplayed.is_empty() {
        parts.push(format!("Not ranked: {} with no result yet.", counted(report.unplayed.len(), "warrior")));
    }
    parts.join("\n\n")
}

fn worth_heading(report: &Report, heading: &str) -> Option<String> {
    (report.ranked_by != Ranking::Average).then(|| heading.to_owned())
}

fn text_matrix(report: &Report) -> String {
    if report.ranking.len() > WIDEST_TEXT_MATRIX {
        return "The table of each pair's score is too wide to show here. Use --csv or --json to get it.".to_owned();
    }
    let mut rows = vec![row!["", "Score against"]];
    for ((number, ranked), scores) in (1..).zip(&report.ranking).zip(report.matrix.rows()) {
        rows[0].push(format!("{number:3}"));
        let mut row = row![number, short(ranked.name)];
        row.extend(scores.into_iter().map(|score| score.map_or("-".into(), |score| format!("{:.0}", score.written()))));
        rows.push(row);
    }
    table(&rows, &[1])
}

pub fn csv(report: &Report) -> CommandResult {
    let print = |row: Vec<String>| {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(row).map_err(Failure::usage)?;
        output::bytes(&writer.into_inner().map_err(Failure::usage)?)
    };
    let mut headings = row!["rank", "file", "name", "score", "wins", "losses", "ties"];
    headings.extend(worth_heading(report, "worth"));
    headings.extend(report.ranking.iter().map(|ranked| inert(ranked.file)));
    print(headings)?;
    for (Ranked { rank, file, name, score, worth, record, .. }, scores) in
        report.ranking.iter().zip(report.matrix.rows())
    {
        let mut row = row![rank, inert(file), inert(name), score.written(), record.wins, record.losses, record.ties];
        row.extend(worth.map(|worth| worth.written().to_string()));
        row.extend(scores.into_iter().map(|score| score.map(|score| score.written().to_string()).unwrap_or_default()));
        print(row)?;
    }
    Ok(())
}

/// Text that a spreadsheet will not run as a formula.
fn inert(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}
