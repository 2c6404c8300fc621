//! The ranking and the matrix. In the matrix, rows and columns both follow the ranking, and a cell is the score of
//! its row's warrior against its column's.

use corelab_arena::Record;
use corelab_arena::tournament::{Placing, Standings};
use corelab_source::wording::{counted, printable};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::scoring::{rounded, short};
use crate::table::{row, table};

/// A wider matrix would wrap on any terminal.
const WIDEST_TEXT_MATRIX: usize = 30;

fn scores(standings: &Standings, ranking: &[Placing], own: &Placing) -> impl Iterator<Item = Option<f64>> {
    ranking.iter().map(|other| standings.get(own.warrior, other.warrior).map(|record| rounded(record.score())))
}

pub fn text(standings: &Standings) -> String {
    let (header, ranking) = (standings.header(), standings.ranking());
    let (warriors, rounds) = (counted(ranking.len(), "warrior"), counted(header.rounds, "round"));
    let mut heading = format!("{warriors} on hill {}, {rounds} a pair, seed {}", header.hill, header.seed);
    if standings.pairs_played() < standings.pairs() {
        heading += &format!(": only {} of {} pairs played", standings.pairs_played(), standings.pairs());
    }
    let mut rows = vec![row!["Rank", "Warrior", "Score", "Wins", "Losses", "Ties", "File"]];
    for &Placing { rank, warrior, record } in &ranking {
        let (warrior, score) = (&header.warriors[warrior], format!("{:.1}", record.score()));
        rows.push(row![rank, short(&warrior.name), score, record.wins, record.losses, record.ties, warrior.file]);
    }
    format!("{heading}\n\n{}\n\n{}", table(&rows, &[1, 6]), text_matrix(standings, &ranking))
}

fn text_matrix(standings: &Standings, ranking: &[Placing]) -> String {
    if ranking.len() > WIDEST_TEXT_MATRIX {
        return "The matrix is too wide to show here; --csv and --json give it.".to_owned();
    }
    let mut rows = vec![row!["", "Score against"]];
    for (number, placing) in (1..).zip(ranking) {
        rows[0].push(format!("{number:3}"));
        let mut row = row![number, short(&standings.header().warriors[placing.warrior].name)];
        row.extend(
            scores(standings, ranking, placing).map(|score| score.map_or("-".into(), |score| format!("{score:.0}"))),
        );
        rows.push(row);
    }
    table(&rows, &[1])
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    summary: Value,
    matrix: Matrix<'a>,
}

/// Serialises a row at a time: as JSON values, a million cells would take 70 MB.
struct Matrix<'a>(&'a Standings, Vec<Placing>);

impl Serialize for Matrix<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(standings, ranking) = self;
        serializer.collect_seq(ranking.iter().map(|own| scores(standings, ranking, own).collect::<Vec<_>>()))
    }
}

pub fn json(standings: &Standings) -> impl Serialize {
    let (header, ranking) = (standings.header(), standings.ranking());
    let placings = ranking.iter().map(|&Placing { rank, warrior, record }| {
        let (warrior, Record { wins, losses, ties }) = (&header.warriors[warrior], record);
        let (file, name, score) = (&warrior.file, &warrior.name, rounded(record.score()));
        json!({"rank": rank, "file": file, "name": name, "score": score, "wins": wins, "losses": losses, "ties": ties})
    });
    let summary = json!({
        "hill": header.hill,
        "rounds": header.rounds,
        "seed": header.seed,
        "pairs": standings.pairs(),
        "pairs_played": standings.pairs_played(),
        "ranking": placings.collect::<Vec<_>>(),
        "left_out": header.left_out,
    });
    Json { summary, matrix: Matrix(standings, ranking) }
}

pub fn csv(standings: &Standings) -> Outcome {
    let (warriors, ranking) = (&standings.header().warriors, standings.ranking());
    let print = |row: Vec<String>| {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(row).map_err(Failure::usage)?;
        output::bytes(&writer.into_inner().map_err(Failure::usage)?)
    };
    let mut headings = row!["rank", "file", "name", "score", "wins", "losses", "ties"];
    headings.extend(ranking.iter().map(|placing| inert(&warriors[placing.warrior].file)));
    print(headings)?;
    for placing @ &Placing { rank, warrior, record } in &ranking {
        let (file, name) = (inert(&warriors[warrior].file), inert(&warriors[warrior].name));
        let mut row = row![rank, file, name, rounded(record.score()), record.wins, record.losses, record.ties];
        row.extend(
            scores(standings, &ranking, placing).map(|score| score.map(|at| at.to_string()).unwrap_or_default()),
        );
        print(row)?;
    }
    Ok(())
}

/// Text that a spreadsheet will not run as a formula.
fn inert(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}
