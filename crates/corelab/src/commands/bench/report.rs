use corelab_analysis::matchup::Loaded;
use corelab_arena::bench::{Bench, Cause, Losses, Opponent, Report, Share};
use corelab_arena::{LostRound, Percentages, Record, Rounded, Terms};
use corelab_base::table::{row, table};
use corelab_base::wording::{counted, grouped, with_commas};

use crate::commands::watch;
use crate::output::shown;
use crate::scoring::{code_of, difference_text, failed_claims, placements_text, rounds_text, score_text, short};

const NEXT_STEPS: &str = "Add --full for more detail, with a round to debug for each row. `corelab improve` searches for\n\
    edits that win more, and `corelab explain WORD` explains a word such as stone or paper.";
const SHOWN_LINES: usize = 3;
/// More are summed up by strategy, unless the whole report is asked for.
const FEW_OPPONENTS: usize = 6;

pub fn text(report: &Report, subject: &Loaded, is_full: bool) -> String {
    let heading = format!(
        "{} against {} on hill {}, {}{} each{}",
        short(&subject.title()),
        counted(report.opponents.len(), "opponent"),
        report.hill,
        if report.interrupted { "interrupted after " } else { "" },
        rounds_played(report),
        placements_text(report.placements),
    );
    let replay = report.lost_round.as_ref().map(|loss| {
        let LostRound { opponent_name, replay } = &loss.lost;
        let command = watch::command_line(replay);
        format!("To see how it lost a round to {}:\n  {command}", short(opponent_name))
    });
    let (mut moments, are_few) = (is_full.then(Moments::default), report.opponents.len() <= FEW_OPPONENTS);
    let mut parts = vec![
        Some(
            [heading, verdict(report), report.scale.clone()]
                .into_iter()
                .chain(notes(report))
                .collect::<Vec<_>>()
                .join("\n"),
        ),
        faults(report),
        findings(report),
        (is_full || are_few).then(|| opponent_table(report, moments.as_mut())),
        (is_full && report.opponents.len() > 1 || !are_few).then(|| strategy_table(report, moments.as_mut())),
    ];
    match moments {
        Some(mut moments) => {
            parts.extend([losses(&report.losses, &subject.file.text, &mut moments), moments.list(), replay])
        }
        None => {
            let more = NEXT_STEPS.to_owned();
            parts.push(replay.into_iter().chain([more]).reduce(|replay, more| format!("{replay}\n{more}")));
        }
    }
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// For a reader who pays for each word.
pub fn brief(report: &Report) -> String {
    let Percentages { wins, losses, ties } = report.percentages;
    let mut opponents = Vec::from_iter(&report.opponents);
    opponents.sort_by(|one, other| one.score.0.total_cmp(&other.score.0));
    let hardest = opponents.iter().take(FEW_OPPONENTS).map(|opponent| {
        let (record, kind) = (opponent.record, opponent.strategies.first().map(|kind| format!(" ({kind})")));
        let [wins, losses, ties] = [record.wins, record.losses, record.ties].map(|rounds| 100.0 * record.share(rounds));
        format!("{}{} {wins:.0}/{losses:.0}/{ties:.0}", name_of(opponent, &report.opponents), kind.unwrap_or_default())
    });
    let stop = report.interrupted.then(|| format!("Interrupted after {} each.", rounds_played(report)));
    let results = format!(
        "Won/lost/tied, in percent: {wins:.0}/{losses:.0}/{ties:.0}. Hardest: {}",
        Vec::from_iter(hardest).join(", ")
    );
    let lines = [
        stop,
        Some(verdict(report)),
        Some(results),
        faults(report),
        report.findings.first().map(|finding| finding.text.clone()),
    ];
    Vec::from_iter(lines.into_iter().flatten()).join("\n")
}

/// For the progress bar.
pub fn so_far(bench: &Bench) -> String {
    let score = bench.new.score();
    match bench.is_finished {
        true => format!("score {:.1}; finding out why it loses", Rounded(score.value)),
        false => format!("score {:.0} ± {:.0} so far", score.value, score.margin().ceil()),
    }
}

fn rounds_played(report: &Report) -> String {
    match report.performance.rounds() {
        [fewest, most] if fewest < most => format!("{} to {} rounds", grouped(fewest), grouped(most)),
        _ => rounds_text(report.rounds, report.every_placement && !report.interrupted),
    }
}

/// What else a reader needs to make sense of the score.
fn notes(report: &Report) -> impl Iterator<Item = String> {
    let repeated: Vec<_> =
        report.opponents.iter().map(|opponent| opponent.matches).filter(|matches| *matches > 1).collect();
    let pspace = repeated.iter().min().map(|fewest| {
        let more = if repeated.iter().any(|matches| matches > fewest) { " or more" } else { "" };
        let opponents = counted(repeated.len(), "opponent");
        format!(
            "Against {opponents}, P-space carries memory from round to round, so it played {fewest}{more} whole matches against each. Every opponent still has the same weight in the score."
        )
    });
    let is_short = |precision: &f64| !report.interrupted && report.performance.score().margin() > *precision;
    let shortfall = report.precision.filter(is_short).map(|precision| {
        format!(
            "The score is less precise than the {precision} points that you asked for, because the limit is {} rounds against each opponent.",
            with_commas(Terms::MAX_ROUNDS.into())
        )
    });
    pspace.into_iter().chain(shortfall)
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
            .then(|| format!("To debug such a round, at the moment that matters:{}", lines.collect::<String>()))
    }
}

/// What is wrong whatever the opponents do.
fn faults(report: &Report) -> Option<String> {
    let missed = report.missed_scans.first().map(|scan| match report.missed_scans.len() - 1 {
        0 => format!("Its scan on line {} misses: {}.", scan.line, scan.message),
        others => format!(
            "Its scan on line {} misses, as well as {}. `corelab check` explains each.",
            scan.line,
            counted(others, "other scan")
        ),
    });
    let all = [report.dies_alone.clone(), failed_claims(&report.failed_claims), missed];
    all.into_iter().flatten().reduce(|all, next| format!("{all}\n{next}"))
}

fn findings(report: &Report) -> Option<String> {
    let mut rows = Vec::new();
    for finding in &report.findings {
        let mut sentences = finding.text.split_inclusive(". ").map(str::trim_end);
        rows.push(row!["", counted(format!("{:.0}", finding.points.0), "point"), sentences.next().unwrap_or_default()]);
        let command = finding.example.as_ref().map(|example| watch::command_line(&example.replay));
        rows.extend(sentences.map(str::to_owned).chain(command).map(|line| row!["", "", line]));
    }
    if rows.is_empty() {
        return None;
    }
    Some(format!(
        "Its weak spots, the most unusual first. Winning those rounds would add the points on the left:\n{}",
        table(&rows, &[2])
    ))
}

/// With a note that opens such a round, if notes are kept.
fn cause_cell(cause: Option<&Cause>, otherwise: Option<&LostRound>, moments: &mut Option<&mut Moments>) -> String {
    let line = cause.and_then(|cause| cause.line).map(|line| format!(" (line {line})")).unwrap_or_default();
    let example = cause.and_then(|cause| cause.share.example.as_ref()).or(otherwise);
    let note = moments.as_mut().map(|moments| moments.note(example)).unwrap_or_default();
    format!("{}{line} {note}", cause.map_or("", |cause| cause.description)).trim().to_owned()
}

/// With its file, if another opponent has the same name.
fn name_of(opponent: &Opponent, all: &[Opponent]) -> String {
    let name = short(&opponent.name);
    let is_shared = all.iter().filter(|other| short(&other.name) == name).count() > 1;
    if is_shared { format!("{name} ({})", shown(&opponent.file)) } else { name }
}

fn result_headings(report: &Report) -> Vec<String> {
    let change = report.compare.iter().flat_map(|_| row!["Old", "Change"]);
    row!["Wins", "Losses", "Ties", "Score"].into_iter().chain(change).collect()
}

fn results(record: Record, score: Rounded, old: Option<Rounded>) -> Vec<String> {
    let change = old.into_iter().flat_map(|old| [format!("{old:.1}"), format!("{:+.1}", Rounded(score.0 - old.0))]);
    let counts = [record.wins, record.losses, record.ties].map(grouped);
    counts.into_iter().chain([format!("{score:.1}")]).chain(change).collect()
}

fn opponent_table(report: &Report, mut moments: Option<&mut Moments>) -> String {
    let mut opponents: Vec<_> = report.opponents.iter().collect();
    opponents.sort_by(|one, other| one.score.0.total_cmp(&other.score.0));
    let mut rows = vec![[row!["Opponent", "Strategy"], result_headings(report), cause_heading(report)].concat()];
    for opponent @ Opponent { record, score, old_score, strategies, cause, example, .. } in opponents {
        let shown = strategies.iter().take(if moments.is_some() { usize::MAX } else { 1 });
        let names =
            row![name_of(opponent, &report.opponents), shown.map(ToString::to_string).collect::<Vec<_>>().join(", ")];
        let cause = cause_cell(cause.as_ref(), example.as_ref(), &mut moments);
        rows.push([names, results(*record, *score, *old_score), vec![cause]].concat());
    }
    table(&rows, &[0, 1, rows[0].len() - 1])
}

fn strategy_table(report: &Report, mut moments: Option<&mut Moments>) -> String {
    let mut rows = vec![[row!["Strategy", "Opponents"], result_headings(report), cause_heading(report)].concat()];
    for group in &report.by_strategy {
        let name = group.strategy.map_or("other".to_owned(), |strategy| strategy.to_string());
        let cause = cause_cell(group.cause.as_ref(), group.tied_round.as_ref(), &mut moments);
        rows.push(
            [row![name, grouped(group.opponents)], results(group.record, group.score, group.old_score), vec![cause]]
                .concat(),
        );
    }
    table(&rows, &[0, rows[0].len() - 1])
}

fn cause_heading(report: &Report) -> Vec<String> {
    row![if report.losses.losses_replayed > 0 { "It mostly loses because" } else { "" }]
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
        _ if report.placements.seed().is_some() => "this may be luck, so try --precision 1 in place of --seed",
        _ if report.precision.is_some() => "this may be luck, so try a smaller --precision",
        _ => "this may be luck, so try --precision 1, which plays more rounds",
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
    section("How it lost", losses.causes.iter().map(|cause| (cause.description.to_owned(), &cause.share)).collect());
    let hits = losses.first_hits.iter().take(SHOWN_LINES);
    section(
        "Where it was first hit",
        hits.map(|hit| (format!("line {}: {}", hit.line, code_of(hit.line, text)), &hit.share)).collect(),
    );
    let period = |cycles: [u32; 2]| format!("cycles {}", cycles.map(|cycle| with_commas(cycle.into())).join(" to "));
    section("When it died", losses.deaths.iter().map(|deaths| (period(deaths.cycles), &deaths.share)).collect());
    let sample = counted(losses.losses_replayed, "lost round");
    (!rows.is_empty()).then(|| format!("Its losses, from a sample of {sample}:\n{}", table(&rows, &[1, 3, 4])))
}
