use std::path::Path;

use corelab_analysis::matchup::{Matchup, Opening, Replay, Rounds};

use crate::{input, output};

/// The command that shows this round: `watch` to see it played, or `debug` to look round one moment of it.
pub fn command_line(
    Replay { matchup: Matchup { first, opponents, rules }, round, opening, after, .. }: &Replay,
) -> String {
    // Both need standard input for its keys.
    let first = if input::is_stdin(first) { Path::new("FILE") } else { first };
    let paths = [first].into_iter().chain(opponents.iter().map(AsRef::as_ref));
    let verb = if matches!(opening, Opening::Start | Opening::Cause) { "watch" } else { "debug" };
    let mut command =
        paths.fold(format!("corelab {verb}"), |command, path| command + " " + &shell_word(&output::shown(path)));
    command.extend(rules.seed.map(|seed| format!(" --seed {seed}")));
    if !opponents.is_empty() || *round > 1 {
        command += &format!(" --round {round}");
    }
    command.extend(after.map(|ending| format!(" --after {ending}")));
    let changes = rules.adjustments;
    let numbers = [
        (
            "rounds",
            if let Rounds::Count(count) = rules.rounds
                && (rules.rounds != Rounds::default() || !opponents.is_empty())
            {
                Some(count)
            } else {
                None
            },
        ),
        ("core-size", changes.core_size),
        ("cycles", changes.cycles),
        ("processes", changes.max_processes),
        ("length", changes.max_length),
        ("distance", changes.min_distance),
        ("pspace", changes.pspace_size),
        ("read-limit", changes.read_limit),
        ("write-limit", changes.write_limit),
    ];
    command.extend(numbers.into_iter().filter_map(|(flag, value)| Some(format!(" --{flag} {}", value?))));
    command.extend((rules.rounds == Rounds::EveryPlacement).then_some(" --every-placement"));
    command.extend(rules.hill.map(|hill| format!(" --hill {}", hill.name)));
    command.extend(changes.icws88.then_some(" --icws88"));
    command.extend(rules.defines.iter().map(|(name, value)| format!(" -D {}", shell_word(&format!("{name}={value}")))));
    match opening {
        Opening::Start => command,
        Opening::Cycle(cycle) => format!("{command} --stop-at {cycle}"),
        Opening::Step(step) => format!("{command} --stop-at-step {step}"),
        Opening::Cause => format!("{command} --stop-at-cause"),
        Opening::Scan(cell) => format!("{command} --scan {cell}"),
        Opening::Test(line) => format!("{command} --test {line}"),
    }
}

pub fn shell_word(text: &str) -> String {
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "_-+=./:".contains(letter) || std::path::is_separator(letter);
    if text.chars().all(is_plain) { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
