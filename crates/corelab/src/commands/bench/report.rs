use corelab_arena::bench::{Losses, Opponent, Report, Share};
use corelab_arena::{LostRound, Record, Rounded};
use corelab_redcode::matchup::Loaded;
use corelab_source::wording::{counted, with_commas};

use crate::commands::watch;
use crate::scoring::{code_of, difference_text, failed_claims, rounds_text, score_text, short};
use crate::table::{row, table};

const SHOWN_LINES: usize = 3;

pub fn text(report: &Report, subject: &Loaded) -> String {
    let heading = format!(
        "{} against {} on hill {}, {}{} each, seed {}",
        short(&subject.title()),
        counted(report.opponents.len(), "opponent"),
        report.hill,
        if report.interrupted { "interrupted after " } else { "" },
        rounds_text(report.rounds, report.every_placement && !report.interrupted),
        report.seed,
    );
    let replay = report.lost_round.as_ref().map(|loss| {
        let LostRound { opponent_name, replay } = &loss.lost;
        let command = watch::command_line(replay);
        format!("It lost round {} to {}. To see how:\n  {command}", replay.round, short(opponent_name))
    });
    let mut moments = Moments::default();
    let parts = [
        Some(heading),
        Some(verdict(report)),
        failed_claims(&report.failed_claims),
        findings(report, &mut moments),
        Some(opponent_table(report)),
        strategy_table(report),
        losses(&report.losses, &subject.file.text, &mut moments),
        moments.list(),
        replay,
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// The commands that open rounds, as numbered notes.
#[derive(Default)]
struct Moments(Vec<String>);

impl Moments {
    fn note(&mut self, example: Option<&LostRound>) -> String {
        let Some(command) = example.map(|lost| watch::command_line(&lost.replay)) else { return String::new() };
        if !self.0.contains(&command) {
            self.0.push(command.clone());
        }
        format!("[{}]", 1 + self.0.iter().take_while(|known| **known != command).count())
    }

    fn list(&self) -> Option<String> {
        let lines = (1..).zip(&self.0).map(|(number, command)| format!("\n  [{number}] {command}"));
        (!self.0.is_empty())
            .then(|| format!("To debug such a loss, from the death or the hit:{}", lines.collect::<String>()))
    }
}

fn findings(report: &Report, moments: &mut Moments) -> Option<String> {
    let rows: Vec<_> = (report.findings.iter())
        .map(|finding| {
            let text = format!("{} {}", finding.text, moments.note(finding.example.as_ref()));
            row!["", counted(format!("{:.0}", finding.points.0), "point"), text]
        })
        .collect();
    let costs = (!rows.is_empty()).then(|| format!("What costs it most:\n{}", table(&rows, &[2])));
    costs.into_iter().chain(report.dies_alone.clone()).reduce(|costs, death| format!("{costs}\n{death}"))
}

/// With its file, if another opponent has the same name.
fn name_of(opponent: &Opponent, all: &[Opponent]) -> String {
    let name = short(&opponent.name);
    let is_shared = all.iter().filter(|other| short(&other.name) == name).count() > 1;
    if is_shared { format!("{name} ({})", opponent.file) } else { name }
}

fn result_headings(report: &Report) -> Vec<String> {
    let change = report.compare.iter().flat_map(|_| row!["Old", "Change"]);
    row!["Wins", "Losses", "Ties", "Score"].into_iter().chain(change).collect()
}

fn results(record: Record, score: Rounded, old: Option<Rounded>) -> Vec<String> {
    let change = old.into_iter().flat_map(|old| [format!("{old:.1}"), format!("{:+.1}", Rounded(score.0 - old.0))]);
    row![record.wins, record.losses, record.ties, format!("{score:.1}")].into_iter().chain(change).collect()
}

fn opponent_table(report: &Report) -> String {
    let mut opponents: Vec<_> = report.opponents.iter().collect();
    opponents.sort_by(|one, other| one.score.0.total_cmp(&other.score.0));
    let mut rows = vec![[row!["Opponent"], result_headings(report), row!["Behaves as"]].concat()];
    for opponent @ Opponent { record, score, old_score, strategies, .. } in opponents {
        let strategies = strategies.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        rows.push(
            [row![name_of(opponent, &report.opponents)], results(*record, *score, *old_score), row![strategies]]
                .concat(),
        );
    }
    table(&rows, &[0, rows[0].len() - 1])
}

fn strategy_table(report: &Report) -> Option<String> {
    let mut rows = vec![[row!["Main strategy", "Opponents"], result_headings(report)].concat()];
    for group in &report.by_strategy {
        let name = group.strategy.map_or("other".to_owned(), |strategy| strategy.to_string());
        rows.push([row![name, group.opponents], results(group.record, group.score, group.old_score)].concat());
    }
    (report.opponents.len() > 1).then(|| table(&rows, &[0]))
}

fn verdict(report: &Report) -> String {
    let score = format!("Score: {}", score_text(report.score, report.interval));
    let Some(old) = &report.compare else { return score };
    let meaning = match (old.has_same_code, old.significant) {
        (true, _) => "the two have the same code",
        (_, true) if old.difference.0 > 0.0 => "a real gain",
        (_, true) => "a real loss",
        _ if old.interval[0] == old.interval[1] => "the two score the same",
        _ if report.every_placement => "this may be luck, since P-space makes the order of the rounds count",
        _ => "this may be luck, and more --rounds would tell",
    };
    let (old_score, change) =
        (score_text(old.score, old.score_interval), difference_text(old.difference, old.interval));
    format!("{score}\nOld: {old_score}\nChange: {change}: {meaning}")
}

fn losses(losses: &Losses, text: &str, moments: &mut Moments) -> Option<String> {
    let mut rows = Vec::new();
    let mut section = |heading: &str, shares: Vec<(String, &Share)>| {
        for (place, (what, share)) in shares.into_iter().enumerate() {
            let (percent, note) = (format!("{:.0}%", share.percent.0.max(1.0)), moments.note(share.example.as_ref()));
            rows.push(row!["", if place == 0 { heading } else { "" }, percent, what, note]);
        }
    };
    section("How", losses.causes.iter().map(|cause| (cause.description.to_owned(), &cause.share)).collect());
    let hits = losses.first_hits.iter().take(SHOWN_LINES);
    section(
        "First hit",
        hits.map(|hit| (format!("line {}: {}", hit.line, code_of(hit.line, text)), &hit.share)).collect(),
    );
    let period = |cycles: [u32; 2]| format!("cycles {}", cycles.map(|cycle| with_commas(cycle.into())).join(" to "));
    section("Death", losses.deaths.iter().map(|deaths| (period(deaths.cycles), &deaths.share)).collect());
    let sample = counted(losses.losses_replayed, "lost round");
    (!rows.is_empty()).then(|| format!("Its losses, from a sample of {sample}:\n{}", table(&rows, &[1, 3, 4])))
}
