//! A challenge as text and as JSON.

use corelab_arena::challenge::{Duel, Entry, Report};
use corelab_base::table::{row, table};
use corelab_base::wording::{counted, grouped, with_commas};
use serde_json::{Value, json};

use crate::hill_folder::{Accepted, Archived};
use crate::output;
use crate::scoring::{interval_cell, placements_text, ranking_text, rounds_text, score_text, short};

/// `ages` follow the ranking, and are empty unless the hill is kept.
pub fn json(report: &Report, ages: &[u64]) -> Value {
    let mut value = json!(report);
    ages.iter().enumerate().for_each(|(place, age)| value["ranking"][place]["age"] = json!(age));
    value
}

pub fn unopposed_json(Entry { kills, places, .. }: &Entry, file: &str, name: &str, hill: &str) -> Value {
    json!({
        "rank": 1, "file": file, "name": name, "score": null, "entrants": 1, "places": places, "enters": true,
        "pushes_off": null, "killed": kills.killed, "unmatched_kills": kills.unmatched_kills, "hill": hill, "ranking": [],
    })
}

pub fn unopposed_text(entry: &Entry, name: &str) -> String {
    let mut lines = entry.kills.sentences();
    lines.push(format!("{} enters the hill, where it has nobody to fight.", short(name)));
    lines.join("\n")
}

pub fn accepted_text(Accepted { saved_as, archived }: &Accepted, enters: bool) -> String {
    let left = archived.iter().map(|Archived { file, saved_as, age }| {
        format!("{} left at age {}, and is now {}.", output::shown(file), grouped(age), output::shown(saved_as))
    });
    let own = match enters {
        true => format!("The challenger is on the hill as {}.", output::shown(saved_as)),
        false => format!("The hill stays as it was. A copy of the challenger is in {}.", output::shown(saved_as)),
    };
    [own].into_iter().chain(left).collect::<Vec<_>>().join("\n")
}

pub fn text(report: &Report, ages: &[u64]) -> String {
    let heading = format!(
        "{} challenges {} on hill {}, {} for each pair{}{}",
        short(report.challenger.name),
        counted(report.entrants - 1, "warrior"),
        report.hill,
        rounds_text(report.rounds, report.every_placement),
        placements_text(report.placements),
        ranking_text(report.ranked_by),
    );
    format!("{heading}\n\n{}\n\n{}", verdict(report), ranking(report, ages))
}

fn verdict(report @ Report { challenger, entrants, .. }: &Report) -> String {
    let score = challenger.interval.map(|interval| score_text(challenger.score, interval)).unwrap_or_default();
    let mut lines = vec![format!("Rank {} of {entrants}, with a score of {score}.", challenger.rank)];
    lines.extend(report.verdict());
    if report.enters && *entrants > report.places + 1 {
        let (places, leavers) = (counted(report.places, "place"), entrants - report.places);
        lines.push(format!("The hill has only {places}, so the last {leavers} are all pushed off."));
    }
    if !report.enters && !report.kills.killed.is_empty() {
        lines.push("Since it does not enter, those that it would kill stay on the hill.".to_owned());
    }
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

fn ranking(report: &Report, ages: &[u64]) -> String {
    let mut headings = row!["", "Rank", "Warrior", "Score", "95% interval"];
    headings.extend(report.challenger.worth.map(|_| "Worth".to_owned()));
    headings.extend(ages.first().map(|_| "Age".to_owned()));
    headings.extend(row!["Challenger won/lost/tied", "File"]);
    let mut rows = vec![headings];
    for (place, Duel { ranked, challenger }) in report.ranking.iter().enumerate() {
        let (mark, duel) = match challenger {
            Some(record) => ("", [record.wins, record.losses, record.ties].map(grouped).join("/")),
            None => (">", String::new()),
        };
        let (score, interval) =
            (format!("{:.1}", ranked.score), ranked.interval.map(interval_cell).unwrap_or_default());
        let mut row = row![mark, ranked.rank, short(ranked.name), score, interval];
        row.extend(ranked.worth.map(|worth| format!("{worth:.1}")));
        row.extend(ages.get(place).map(grouped));
        row.extend([duel, output::shown(ranked.file)]);
        rows.push(row);
    }
    table(&rows, &[2, rows[0].len() - 1])
}
