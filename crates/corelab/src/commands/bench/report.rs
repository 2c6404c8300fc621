use std::path::PathBuf;

use corelab_arena::bench::{Bench, Comparison};
use corelab_arena::losses::Losses;
use corelab_arena::{Lineup, Record, Terms};
use corelab_source::LineIndex;
use corelab_source::wording::{clipped, counted};
use serde_json::{Value, json};

use crate::scoring::{difference_text, interval_json, name_of, rounded, score_text, short};
use crate::table::{row, table};
use crate::warriors::Loaded;

const SHOWN_LINES: usize = 5;

pub struct Report {
    pub subject: Loaded,
    pub old: Option<Loaded>,
    pub lineup: Lineup,
    pub terms: Terms,
    pub bench: Bench,
    pub losses: Losses,
    pub replay: Option<Replay>,
    /// In the rounds, or in the replays of the losses.
    pub is_interrupted: bool,
}

/// A lost round.
pub struct Replay {
    pub opponent: String,
    pub path: PathBuf,
    pub round: u32,
    pub command: String,
}

impl Report {
    fn comparison(&self) -> Option<(&Loaded, &Comparison)> {
        self.old.as_ref().zip(self.bench.comparison.as_ref())
    }

    /// Each opponent's index and record, and the old version's record against it.
    fn records(&self) -> impl Iterator<Item = (usize, Record, Option<Record>)> {
        let old = |index: usize| self.bench.comparison.as_ref().map(|comparison| comparison.old.rows[index].record);
        self.bench.new.rows.iter().enumerate().map(move |(index, row)| (index, row.record, old(index)))
    }

    pub fn json(&self) -> Value {
        let opponents = self.records().map(|(index, record, old)| {
            let opponent = &self.lineup.entrants[index];
            json!({
                "file": opponent.path.to_string_lossy(),
                "name": opponent.name,
                "wins": record.wins,
                "losses": record.losses,
                "ties": record.ties,
                "score": rounded(record.score()),
                "old_score": old.map(|old| rounded(old.score())),
            })
        });
        let comparison = self.comparison().map(|(old, comparison)| {
            json!({
                "file": old.file.path.to_string_lossy(),
                "score": rounded(comparison.old.score.value),
                "difference": rounded(comparison.difference.value),
                "interval": interval_json(comparison.difference),
                "significant": comparison.difference.is_significant(),
            })
        });
        let lines = self.losses.lines.iter().map(|hit| json!({"line": hit.line, "rounds": hit.rounds}));
        let lost_round = |replay: &Replay| json!({"opponent": replay.path.to_string_lossy(), "seed": self.terms.seed, "round": replay.round});
        json!({
            "file": self.subject.file.path.to_string_lossy(),
            "name": self.subject.assembly.name(),
            "hill": self.subject.assembly.hill().name,
            "rounds": self.bench.rounds,
            "seed": self.terms.seed,
            "interrupted": self.is_interrupted,
            "score": rounded(self.bench.new.score.value),
            "interval": interval_json(self.bench.new.score),
            "opponents": opponents.collect::<Vec<_>>(),
            "left_out": self.lineup.left_out,
            "compare": comparison,
            "losses_replayed": self.losses.replayed,
            "hit_lines": lines.collect::<Vec<_>>(),
            "lost_round": self.replay.as_ref().map(lost_round),
        })
    }

    pub fn text(&self) -> String {
        let heading = format!(
            "{} against {} on hill {}, {}{} each, seed {}",
            name_of(&self.subject),
            counted(self.lineup.entrants.len(), "opponent"),
            self.subject.assembly.hill().name,
            if self.is_interrupted { "interrupted after " } else { "" },
            counted(self.bench.rounds, "round"),
            self.terms.seed,
        );
        let replay = self.replay.as_ref().map(|Replay { opponent, round, command, .. }| {
            format!("It lost round {round} to {}. To see how:\n  {command}", short(opponent))
        });
        let parts = [Some(heading), Some(self.opponent_table()), Some(self.verdict()), self.hit_lines(), replay];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }

    /// With its file, if another opponent has the same name.
    fn opponent_name(&self, index: usize) -> String {
        let (entrants, name) = (&self.lineup.entrants, short(&self.lineup.entrants[index].name));
        let is_shared = entrants.iter().filter(|entrant| short(&entrant.name) == name).count() > 1;
        if is_shared { format!("{name} ({})", entrants[index].path.display()) } else { name }
    }

    fn opponent_table(&self) -> String {
        let mut rows = vec![row!["Opponent", "Wins", "Losses", "Ties", "Score"]];
        if self.old.is_some() {
            rows[0].extend(row!["Old", "Change"]);
        }
        for (index, record, old) in self.records() {
            let (name, score) = (self.opponent_name(index), record.score());
            let mut row = row![name, record.wins, record.losses, record.ties, format!("{score:.1}")];
            row.extend(
                old.iter().flat_map(|old| [format!("{:.1}", old.score()), format!("{:+.1}", score - old.score())]),
            );
            rows.push(row);
        }
        table(&rows, &[0])
    }

    fn verdict(&self) -> String {
        let score = format!("Score: {}", score_text(self.bench.new.score));
        let Some((old, comparison)) = self.comparison() else { return score };
        let meaning = match comparison.difference {
            _ if old.warrior == self.subject.warrior => "the two have the same code",
            difference if difference.low > 0.0 => "a real gain",
            difference if difference.high < 0.0 => "a real loss",
            _ => "this may be luck, and more --rounds would tell",
        };
        let (old_score, change) = (score_text(comparison.old.score), difference_text(comparison.difference));
        format!("{score}\nOld: {old_score}\nChange: {change}: {meaning}")
    }

    fn hit_lines(&self) -> Option<String> {
        let Losses { replayed, lines } = &self.losses;
        let sample = format!("a sample of {}", counted(replayed, "lost round"));
        if lines.is_empty() {
            return (*replayed > 0).then(|| format!("It ran no line that an opponent had hit, in {sample}."));
        }
        let text = &self.subject.file.text;
        let index = LineIndex::new(text);
        let rows = lines.iter().take(SHOWN_LINES).map(|hit| {
            let code = index.span(hit.line - 1).of(text).split(';').next().unwrap_or_default();
            let code = clipped(&code.split_whitespace().collect::<Vec<_>>().join(" "), 60);
            row!["", format!("{}%", 100 * hit.rounds / replayed), format!("line {}", hit.line), code]
        });
        Some(format!("Lines hit most, in {sample}:\n{}", table(&rows.collect::<Vec<_>>(), &[2, 3])))
    }
}
