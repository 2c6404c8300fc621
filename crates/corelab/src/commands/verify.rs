use std::path::PathBuf;

use corelab_dunk::Dunk;
use corelab_dunk::machine::{self, Registers, Run, Verification};
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome};
use crate::input::LanguageFlag;
use crate::{dunk_files, languages, output};

#[derive(clap::Args)]
pub struct Args {
    /// A Dunk file; - is standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(args: Args) -> Outcome {
    let input = args.language.open(&args.file, &languages::standard())?;
    if input.language.id() != Dunk::ID {
        let path = args.file.display();
        return Err(Failure::usage(format_args!("only Dunk can be verified; if {path} is Dunk, add `--lang dunk`")));
    }
    let (_, program) = dunk_files::load(&input)?;
    let verification = Verification::of(&program);
    let counts = machine::Outcome::ALL.map(|outcome| (outcome.name(), verification.count(outcome)));
    let examples = machine::Outcome::FAILURES
        .into_iter()
        .filter_map(|outcome| Some((outcome.name(), verification.example(outcome)?)));
    let (starts, winnable) = (verification.starts(), verification.winnable());
    if args.json {
        return output::json(&json!({
            "starts": starts,
            "winnable": winnable,
            "outcomes": Value::from_iter(counts),
            "examples": Value::from_iter(examples.map(|(name, start)| (name, start.task_line()))),
        }));
    }
    for (name, count) in counts {
        output::line(format_args!("{name:9} {count:4}"))?;
    }
    let scored = verification.count(machine::Outcome::Scored);
    output::line(format_args!("Of all {starts} starts, {winnable} can be won, and this program wins {scored}."))?;
    examples.into_iter().try_for_each(|(_, start)| output::line(example(start, &Run::of(&program, start))))
}

/// Lines that can be pasted into the file as they are.
fn example(start: Registers, run: &Run) -> String {
    let excuse =
        start.obstacle().map(|obstacle| format!("\n; No program can win this one: {obstacle}.")).unwrap_or_default();
    format!("\n; {}{excuse}\n{}", run.summary(), start.task_line())
}
