//! The ranking and the matrix, as text and as CSV.

use corelab_arena::tournament::{Ranked, Report};
use corelab_source::wording::{counted, printable};

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::scoring::short;
use crate::table::{row, table};

/// A wider matrix would wrap on any terminal.
const WIDEST_TEXT_MATRIX: usize = 30;

pub fn text(report: &Report) -> String {
    let (warriors, rounds) = (counted(report.ranking.len(), "warrior"), counted(report.rounds, "round"));
    let mut heading = format!("{warriors} on hill {}, {rounds} a pair, seed {}", report.hill, report.seed);
    if report.pairs_played < report.pairs {
        heading += &format!(": only {} of {} pairs played", report.pairs_played, report.pairs);
    }
    let mut rows = vec![row!["Rank", "Warrior", "Score", "Wins", "Losses", "Ties", "File"]];
    for Ranked { rank, file, name, score, record } in &report.ranking {
        rows.push(row![rank, short(name), format!("{:.1}", score.0), record.wins, record.losses, record.ties, file]);
    }
    format!("{heading}\n\n{}\n\n{}", table(&rows, &[1, 6]), text_matrix(report))
}

fn text_matrix(report: &Report) -> String {
    if report.ranking.len() > WIDEST_TEXT_MATRIX {
        return "The matrix is too wide to show here; --csv and --json give it.".to_owned();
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

pub fn csv(report: &Report) -> Outcome {
    let print = |row: Vec<String>| {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(row).map_err(Failure::usage)?;
        output::bytes(&writer.into_inner().map_err(Failure::usage)?)
    };
    let mut headings = row!["rank", "file", "name", "score", "wins", "losses", "ties"];
    headings.extend(report.ranking.iter().map(|ranked| inert(ranked.file)));
    print(headings)?;
    for (Ranked { rank, file, name, score, record }, scores) in report.ranking.iter().zip(report.matrix.rows()) {
        let mut row = row![rank, inert(file), inert(name), score.written(), record.wins, record.losses, record.ties];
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
