//! What each built-in hill is, and who it is for.

use corelab_base::wording::markdown_code;
use corelab_ide::{Topic, TopicKind};
use corelab_redcode::Hill;
use corelab_redcode::hill::ALIASES;

/// One sentence.
pub fn hill_purpose(hill: &Hill) -> &'static str {
    match hill.name {
        "94" => "The standard game, with every instruction allowed, and the place to start if you are new.",
        "94nop" => "The standard game without P-space, for those who want to compete with most published warriors.",
        "94x" => "A core about seven times the standard size, for those who like long rounds and room for more code.",
        "lp" => "Only 8 processes each, for those who want a game in which papers and stuns are much weaker.",
        "mp" => "Only 64 processes each and no P-space, for those who want a game between the standard one and lp.",
        "tiny" => {
            "A tenth of the standard core and 20 instructions, for those who like short warriors and quick rounds."
        }
        "tinylp" => "The tiny core with only 8 processes each, for those who like a small game with few processes.",
        "nano" => "Just 80 cells and 5 instructions, for those who like puzzles or want a program to evolve warriors.",
        "94t" => "A core of 8,192 and up to 300 instructions, for those who want tournament sizes with modern Redcode.",
        "88" => "The standard core with the simpler Redcode of 1988, for those who like the classic game.",
        "icws" => "Tournament sizes with the simpler Redcode of 1988, for those who want to run old contest warriors.",
        "lesson40" | "lesson100" => "A core so small that every cell can be read, for the lessons of the course.",
        _ => "A hill with rules of your own.",
    }
}

pub fn hill_topic(hill: &Hill) -> Topic {
    let aliases: Vec<_> =
        ALIASES.iter().filter(|(_, name)| *name == hill.name).map(|(alias, _)| alias.to_string()).collect();
    let more = match hill.score {
        Some(formula) => format!(" Each warrior that survives a round scores {}.", markdown_code(formula)),
        None if aliases.is_empty() => String::new(),
        None => format!(" It is also called `{}`.", aliases.join("` or `")),
    };
    let details = format!("{}{more}", hill_purpose(hill));
    Topic { aliases, ..Topic::new(hill.name, TopicKind::Target("hill"), hill.summary(), details) }
}
