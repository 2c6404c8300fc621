use corelab_arena::LostRound;
use corelab_arena::bench::{Opponent, Report};
use corelab_redcode::matchup::Loaded;
use corelab_source::LineIndex;
use corelab_source::wording::{clipped, counted};

use crate::commands::watch;
use crate::scoring::{difference_text, score_text, short};
use crate::table::{row, table};

const SHOWN_LINES: usize = 5;

pub fn text(report: &Report, subject: &Loaded) -> String {
    let heading = format!(
        "{} against {} on hill {}, {}{} each, seed {}",
        short(&subject.title()),
        counted(report.opponents.len(), "opponent"),
        report.hill,
        if report.interrupted { "interrupted after " } else { "" },
        counted(report.rounds, "round"),
        report.seed,
    );
    let replay = report.lost_round.as_ref().map(|loss| {
        let LostRound { opponent_name, replay } = &loss.lost;
        format!(
            "It lost round {} to {}. To see how:\n  {}",
            replay.round,
            short(opponent_name),
            watch::command_line(replay)
        )
    });
    let parts = [
        Some(heading),
        Some(opponent_table(report)),
        Some(verdict(report)),
        hit_lines(report, &subject.file.text),
        replay,
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// With its file, if another opponent has the same name.
fn name_of(opponent: &Opponent, all: &[Opponent]) -> String {
    let name = short(&opponent.name);
    let is_shared = all.iter().filter(|other| short(&other.name) == name).count() > 1;
    if is_shared { format!("{name} ({})", opponent.file) } else { name }
}

fn opponent_table(report: &Report) -> String {
    let mut rows = vec![row!["Opponent", "Wins", "Losses", "Ties", "Score"]];
    if report.compare.is_some() {
        rows[0].extend(row!["Old", "Change"]);
    }
    for opponent @ Opponent { record, score, old_score, .. } in &report.opponents {
        let mut row = row![
            name_of(opponent, &report.opponents),
            record.wins,
            record.losses,
            record.ties,
            format!("{:.1}", score.0)
        ];
        row.extend(old_score.iter().flat_map(|old| [format!("{:.1}", old.0), format!("{:+.1}", score.0 - old.0)]));
        rows.push(row);
    }
    table(&rows, &[0])
}

fn verdict(report: &Report) -> String {
    let score = format!("Score: {}", score_text(report.score, report.interval));
    let Some(old) = &report.compare else { return score };
    let meaning = match (old.has_same_code, old.significant) {
        (true, _) => "the two have the same code",
        (_, true) if old.difference.0 > 0.0 => "a real gain",
        (_, true) => "a real loss",
        _ => "this may be luck, and more --rounds would tell",
    };
    let (old_score, change) =
        (score_text(old.score, old.score_interval), difference_text(old.difference, old.interval));
    format!("{score}\nOld: {old_score}\nChange: {change}: {meaning}")
}

fn hit_lines(report: &Report, text: &str) -> Option<String> {
    let (replayed, lines) = (report.losses_replayed, &report.hit_lines);
    let sample = format!("a sample of {}", counted(replayed, "lost round"));
    if lines.is_empty() {
        return (replayed > 0).then(|| format!("It ran no line that an opponent had hit, in {sample}."));
    }
    let index = LineIndex::new(text);
    let rows = lines.iter().take(SHOWN_LINES).map(|hit| {
        let code = index.span(hit.line - 1).of(text).split(';').next().unwrap_or_default();
        let code = clipped(&code.split_whitespace().collect::<Vec<_>>().join(" "), 60);
        row!["", format!("{}%", 100 * hit.rounds / replayed), format!("line {}", hit.line), code]
    });
    Some(format!("Lines hit most, in {sample}:\n{}", table(&rows.collect::<Vec<_>>(), &[2, 3])))
}
