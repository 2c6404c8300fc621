use std::cmp::Reverse;
use std::collections::BTreeSet;

use corelab_analysis::matchup::{Opening, Stage};
use corelab_analysis::profile::{After, Attack, Profile, Scan, Strategy};
use corelab_arena::profile::Battles;
use corelab_base::LineIndex;
use corelab_base::table::{row, table};
use corelab_base::wording::{clipped, counted, listed, with_commas};
use corelab_mars::Opcode;

use crate::commands::watch;
use crate::scoring::short;

/// Unless the whole profile is asked for.
const SHOWN_LINES: usize = 12;
const SHOWN_FINDINGS: usize = 2;

pub fn text(stage: &Stage, alone: &Profile, battles: Option<&Battles>, is_full: bool) -> String {
    let [lines, findings] = if is_full { [usize::MAX; 2] } else { [SHOWN_LINES, SHOWN_FINDINGS] };
    let steps = alone.steps.iter().take(findings).map(|step| step.sentences());
    let is_cut = alone.lines.len() > lines || alone.steps.len().max(alone.telling_self_hits().len()) > findings;
    let has_more = !is_full && (is_cut || !alone.scans.is_empty());
    let parts = [
        summary(stage, alone),
        source(&stage.first.file.text, alone, battles, lines),
        [self_hits(stage, alone, findings)]
            .into_iter()
            .chain(steps)
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n"),
        scans(&alone.scans, is_full),
        battles.map(|battles| in_battle(battles, stage)).unwrap_or_default(),
        if has_more { "Add --full to list every line, scan and loop.".to_owned() } else { String::new() },
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn summary(stage: &Stage, alone: &Profile) -> String {
    let fate = format!("Alone on hill {}, {} {}.", alone.hill, short(&stage.first.title()), alone.fate());
    let strategies = Strategy::sentence(&alone.strategies);
    let (boot, later) = (alone.boot.map(|boot| boot.sentence()), alone.after.iter().map(After::sentence));
    [fate].into_iter().chain(strategies).chain(boot).chain(later).collect::<Vec<_>>().join("\n")
}

/// The places of at most so many lines, in order: those where something goes wrong, and then the busiest.
fn of_note(alone: &Profile, battles: Option<&Battles>, most: usize) -> Vec<usize> {
    let mut places = Vec::from_iter(0..alone.lines.len());
    places.sort_by_key(|place| {
        let (line, in_battle) =
            (&alone.lines[*place], battles.map(|battles| battles.lines[*place]).unwrap_or_default());
        let goes_wrong = line.deaths > 0 || line.self_hit.is_some_and(|hit| hit.telling);
        Reverse((goes_wrong, in_battle.hit_first, line.executed))
    });
    places.truncate(most);
    places.sort_unstable();
    places
}

fn source(text: &str, alone: &Profile, battles: Option<&Battles>, most: usize) -> String {
    let mut heading = row!["Runs", "First run", "Deaths", "Self-hit"];
    heading.extend(battles.iter().flat_map(|_| row!["In battle", "Hit first"]));
    heading.extend(row!["Line", ""]);
    let (columns, index) = (heading.len(), LineIndex::new(text));
    let count = |count: u64| if count == 0 { String::new() } else { with_commas(count) };
    let mut rows = vec![heading];
    let shown = of_note(alone, battles, most);
    for (place, line) in shown.iter().map(|place| (*place, &alone.lines[*place])) {
        let hit = line.self_hit.map(|hit| {
            let writer = hit.by_line.map(|line| format!(" by line {line}")).unwrap_or_default();
            let text = format!("cycle {}{writer}", with_commas(hit.cycle.into()));
            if hit.telling { text } else { format!("({text})") }
        });
        let first = line.first_cycle.map(|cycle| format!("cycle {}", with_commas(cycle.into()))).unwrap_or_default();
        let mut row = row![with_commas(line.executed), first, count(line.deaths), hit.unwrap_or_default()];
        row.extend(battles.into_iter().flat_map(|battles| {
            let line = battles.lines[place];
            [with_commas(line.executed), count(line.hit_first as u64)]
        }));
        row.extend(row![line.line, clipped(index.span(line.line - 1).of(text).trim_end(), 60)]);
        rows.push(row);
    }
    let hits = || shown.iter().filter_map(|place| alone.lines[*place].self_hit);
    let key = [
        (
            shown.iter().any(|place| alone.lines[*place].deaths > 0),
            "Deaths: processes that died on the line, or right after it.",
        ),
        (hits().next().is_some(), "Self-hit: the warrior overwrote the line itself, and later ran that cell."),
        (
            hits().any(|hit| !hit.telling),
            "A self-hit in brackets is usually harmless: the code had done its job, or was one of many copies.",
        ),
        (
            battles.is_some(),
            "In battle: its runs in all rounds. Hit first: rounds in which the opponent damaged this line first.",
        ),
    ];
    let key: String = key.iter().filter(|(applies, _)| *applies).map(|(_, text)| format!("\n{text}")).collect();
    let strays =
        shown.iter().map(|place| &alone.lines[*place]).filter(|line| line.strays > 0).max_by_key(|line| line.strays);
    let strays = strays.map(|line| {
        format!(
            "\nLine {} sends {} into empty core, to die there.",
            line.line,
            counted(with_commas(line.strays), "process")
        )
    });
    table(&rows, &[columns - 1]) + &key + &strays.unwrap_or_default()
}

fn self_hits(stage: &Stage, alone: &Profile, most: usize) -> String {
    let hits = alone.telling_self_hits();
    let Some((_, first)) = hits.first() else { return String::new() };
    let clauses = hits.iter().take(most).map(|(line, hit)| format!("  {}\n", hit.clause(&format!("line {line}"))));
    let command = watch::command_line(&stage.solo(Opening::Cycle(u64::from(first.cycle) - 1)));
    format!(
        "It hits its own code:\n{}To open the debugger just before the first of these:\n  {command}",
        clauses.collect::<String>()
    )
}

fn scans(scans: &[Scan], lists_them: bool) -> String {
    let misses = scans.iter().filter(|scan| !scan.attacked).count();
    let verdict = match misses {
        _ if scans.is_empty() => return String::new(),
        0 => "It would attack a target in any of them.".to_owned(),
        _ if lists_them => format!("It would miss a target in {misses} of them: {}.", Scan::meaning_of_a_miss()),
        _ => {
            let lines = BTreeSet::from_iter(scans.iter().filter(|scan| !scan.attacked).map(|scan| scan.line));
            let more = if lines.len() > 1 { " and later" } else { "" };
            format!("It would miss a target in {misses} of them, on line {}{more}.", lines.first().unwrap_or(&0))
        }
    };
    let mut rows = vec![row!["Line", "Cycle", "Cell scanned", "Cell attacked", "Cycles later", ""]];
    rows.extend(scans.iter().map(|scan| {
        let [cell, delay] = scan
            .attack
            .map(|Attack { cell, delay }| [cell, delay].map(|number| with_commas(number.into())))
            .unwrap_or_default();
        row![
            scan.line,
            scan.cycle,
            with_commas(scan.cell.into()),
            cell,
            delay,
            if scan.attacked { "" } else { "missed" }
        ]
    }));
    let list = if lists_them { format!("\n{}", table(&rows, &[5])) } else { String::new() };
    format!("It scans {} early on. {verdict}{list}", counted(scans.len(), "cell"))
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
