use corelab_arena::profile::Battles;
use corelab_mars::Opcode;
use corelab_redcode::matchup::{Opening, Stage};
use corelab_redcode::profile::{Attack, Profile, Scan};
use corelab_source::LineIndex;
use corelab_source::wording::{clipped, counted, listed, with_commas};

use crate::commands::watch;
use crate::scoring::short;
use crate::table::{row, table};

const SHOWN_SELF_HITS: usize = 5;

pub fn text(stage: &Stage, alone: &Profile, battles: Option<&Battles>) -> String {
    let steps = alone.steps.iter().map(|step| step.sentences());
    let parts = [
        summary(stage, alone),
        source(&stage.first.file.text, alone, battles),
        self_hits(stage, alone),
        steps.collect::<Vec<_>>().join("\n"),
        scans(&alone.scans),
        battles.map(|battles| in_battle(battles, stage)).unwrap_or_default(),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn summary(stage: &Stage, alone: &Profile) -> String {
    let fate = format!("Alone on hill {}, {} {}.", alone.hill, short(&stage.first.title()), alone.fate());
    let strategies = (!alone.strategies.is_empty()).then(|| format!("It behaves as: {}.", listed(&alone.strategies)));
    [fate].into_iter().chain(strategies).chain(alone.boot.map(|boot| boot.sentence())).collect::<Vec<_>>().join("\n")
}

fn source(text: &str, alone: &Profile, battles: Option<&Battles>) -> String {
    let mut heading = row!["Runs", "First", "Deaths", "Self-hit"];
    heading.extend(battles.iter().flat_map(|_| row!["In battle", "Hit first"]));
    heading.extend(row!["Line", ""]);
    let (columns, index) = (heading.len(), LineIndex::new(text));
    let count = |count: u64| if count == 0 { String::new() } else { with_commas(count) };
    let mut rows = vec![heading];
    for (place, line) in alone.lines.iter().enumerate() {
        let hit = line.self_hit.map(|hit| {
            let text =
                with_commas(hit.cycle.into()) + &hit.by_line.map(|line| format!(" by {line}")).unwrap_or_default();
            if hit.telling { text } else { format!("({text})") }
        });
        let first = count(line.first_cycle.unwrap_or_default().into());
        let mut row = row![with_commas(line.executed), first, count(line.deaths), hit.unwrap_or_default()];
        row.extend(battles.into_iter().flat_map(|battles| {
            let line = battles.lines[place];
            [with_commas(line.executed), count(line.hit_first as u64)]
        }));
        row.extend(row![line.line, clipped(index.span(line.line - 1).of(text).trim_end(), 60)]);
        rows.push(row);
    }
    let has_idle_hits = alone.lines.iter().any(|line| line.self_hit.is_some_and(|hit| !hit.telling));
    let note = "\nA self-hit in brackets is seldom a fault: an imp, a paper or a bomb met spent code or another copy.";
    table(&rows, &[columns - 1]) + if has_idle_hits { note } else { "" }
}

fn self_hits(stage: &Stage, alone: &Profile) -> String {
    let hits = alone.telling_self_hits();
    let Some((_, first)) = hits.first() else { return String::new() };
    let clauses =
        hits.iter().take(SHOWN_SELF_HITS).map(|(line, hit)| format!("  {}\n", hit.clause(&format!("line {line}"))));
    let command = watch::command_line(&stage.solo(Opening::Cycle(u64::from(first.cycle) - 1)));
    format!("It hits its own code:\n{}To stop just before the first:\n  {command}", clauses.collect::<String>())
}

fn scans(scans: &[Scan]) -> String {
    let misses = scans.iter().filter(|scan| !scan.attacked).count();
    let verdict = match misses {
        _ if scans.is_empty() => return String::new(),
        0 => "It attacks a target in each.".to_owned(),
        _ => format!("It misses a target in {misses}: {}.", Scan::meaning_of_a_miss()),
    };
    let mut rows = vec![row!["Line", "Cycle", "Cell", "Attacks", "Delay", ""]];
    rows.extend(scans.iter().map(|scan| {
        let [cell, delay] = scan
            .attack
            .map(|Attack { cell, delay }| [cell, delay].map(|number| number.to_string()))
            .unwrap_or_default();
        row![scan.line, scan.cycle, scan.cell, cell, delay, if scan.attacked { "" } else { "missed" }]
    }));
    format!("It scans {} early on. {verdict}\n{}", counted(scans.len(), "cell"), table(&rows, &[5]))
}

fn in_battle(battles: &Battles, stage: &Stage) -> String {
    let (assembly, code) = (&stage.first.assembly, &stage.first.warrior.code);
    let is_code = |line: &&usize| {
        (0..code.len()).any(|index| assembly.line_of(index) == Some(**line) && code[index].opcode != Opcode::Dat)
    };
    let idle = match &battles.never_ran.iter().filter(is_code).collect::<Vec<_>>()[..] {
        [] => "every line but the DATs ran".to_owned(),
        [line] => format!("line {line} never ran"),
        lines => format!("lines {} never ran", listed(lines)),
    };
    let (rounds, opponents) = (counted(battles.rounds, "round"), counted(battles.opponents, "opponent"));
    format!("In {rounds} against {opponents}{}, {idle}.", if battles.interrupted { " (interrupted)" } else { "" })
}
