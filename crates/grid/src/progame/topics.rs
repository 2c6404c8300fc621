use corelab_base::Severity;
use corelab_ide::{Topic, TopicKind};

use super::parse::Keyword;
use super::rules::{effect, rules_of};

pub fn all() -> Vec<Topic> {
    let error = |code, summary, details| Topic::new(code, TopicKind::Diagnostic(Severity::Error), summary, details);
    let diagnostics = [
        error(
            "unknown-keyword",
            "a line does not start with a keyword",
            "The keywords are `level`, `start`, `target` and `inputs`.",
        ),
        error(
            "missing-line",
            "a line that the puzzle needs is missing",
            "Every file has `level`, `start` and `target`. To be run it needs `inputs` too.",
        ),
        error("repeated-line", "a keyword is used twice", "A file holds one puzzle."),
        error("unknown-level", "there is no such level", "The levels are 1, 2, 3 and 4."),
        error("bad-square", "a square cannot be read", "A square is a row, a comma and a column: `4,8`."),
        error("off-board", "a square is off the board", "Rows and columns run from 3 to 8."),
        error("bad-input", "an input is not a digit", "An input is one digit, from 0 to 9."),
        error(
            "input-count",
            "the number of inputs does not suit the level",
            "Levels 1 and 2 take four, level 3 takes three, and level 4 takes five.",
        ),
    ];
    let digit = |digit: u8| {
        let details = if digit < 4 {
            "Unless the level replaces it first. The board wraps round."
        } else {
            "Unless the level replaces it first. The same goes for 5 to 9."
        };
        Topic::new(digit.to_string(), TopicKind::Symbol, format!("the marker {}", effect(digit)), details)
    };
    Keyword::ALL.map(keyword).into_iter().chain((0..=4).map(digit)).chain(diagnostics).collect()
}

pub fn keyword(keyword: Keyword) -> Topic {
    let (summary, details) = match keyword {
        Keyword::Level => ("picks the rules that replace inputs at random", "The levels are 1 to 4."),
        Keyword::Start => {
            ("the square where the marker starts", "Rows and columns run from 3 to 8, from the top left.")
        }
        Keyword::Target => ("the square where the marker must end", "Passing over it does not count."),
        Keyword::Inputs => (
            "the digits that move the marker",
            "After any replacement, 0 moves up, 1 down, 2 left and 3 right. Any other digit stays put.",
        ),
    };
    Topic::new(keyword.name(), TopicKind::Keyword, summary, format!("As in `{}`. {details}", keyword.example()))
}

/// A level's rules, as a Markdown list.
pub fn level(level: u8) -> String {
    let rules = rules_of(level).unwrap_or_default().iter().zip(1..);
    format!(
        "Level {level}, input by input:\n{}",
        rules.map(|(rule, number): (_, u8)| format!("\n{number}. {rule}")).collect::<String>()
    )
}
