use std::path::PathBuf;

use corelab_api::Kind;
use corelab_base::wording::grouped;
use corelab_dunk::machine::{self, Registers, Run, Verification};
use corelab_dunk::reports::Verified;
use corelab_redcode::Options;

use crate::failure::{CommandResult, Failure};
use crate::input::LanguageFlag;
use crate::{dunk_files, output};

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

pub fn run(args: Args) -> CommandResult {
    let input = args.language.open(&args.file, &Options::default())?;
    if input.kind != Kind::Dunk {
        let path = args.file.display();
        return Err(Failure::usage(format_args!("only Dunk can be verified; if {path} is Dunk, add `--lang dunk`")));
    }
    let (assembly, program) = dunk_files::load(&input)?;
    let verification = Verification::of(&program);
    let report = Verified::new(&verification);
    if args.json {
        return output::json(&report);
    }
    let Verified { starts, winnable, outcomes, .. } = report;
    for (name, count) in outcomes.0 {
        output::line(format_args!("{name:9} {:>5}", grouped(count)))?;
    }
    let scored = verification.count(machine::EndingKind::Scored);
    let [all, can_be_won, won] = [grouped(starts), grouped(winnable), grouped(scored)];
    output::line(format_args!("Of all {all} starts, {can_be_won} can be won, and this program wins {won}."))?;
    let mut examples = machine::EndingKind::FAILURES.into_iter().filter_map(|outcome| verification.example(outcome));
    examples.try_for_each(|start| output::line(example(start, &assembly.summary_of(&Run::of(&program, start)))))
}

/// Lines that can be pasted into the file as they are.
fn example(start: Registers, summary: &str) -> String {
    let excuse =
        start.obstacle().map(|obstacle| format!("\n; No program can win this one: {obstacle}.")).unwrap_or_default();
    format!("\n; {summary}{excuse}\n{}", start.task_line())
}
