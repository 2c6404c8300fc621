use std::path::PathBuf;
use std::sync::atomic::Ordering;

use corelab_analysis::matchup::{Matchup, Opening, Replay, Rules};
use corelab_api::reports::Tested;
use corelab_api::testing::{Selection, Suite, Test, Tests};
use corelab_api::{Context, Operation, Program};
use corelab_base::wording::counted;
use corelab_base::{Diagnostic, JobControl};
use corelab_ide::MAX_DIAGNOSTICS;
use rayon::prelude::*;

use crate::commands::{learn, watch};
use crate::failure::{self, CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::input::{self, LanguageFlag};
use crate::progress::{self, ThreadsFlag};
use crate::{host, output, report};

/// Files that run side by side before any is printed.
const BATCH: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON line a file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    hill: HillFlags,
}

#[derive(Default)]
struct Tally {
    files: usize,
    passed: usize,
    failed: usize,
    with_errors: usize,
}

pub fn run(args: Args) -> CommandResult {
    args.threads.apply()?;
    args.language.chosen()?;
    let rules = args.hill.rules(&args.paths[0])?;
    let paths = input::files(&args.paths, &corelab_api::languages().extensions());
    let control = JobControl { cancelled: progress::catch_interrupt(), progress: &|_, _| () };
    let is_interrupted = || control.cancelled.load(Ordering::Relaxed);
    let run_tests = |path: &PathBuf| -> CommandResult<_> {
        let program = args.language.open(path, &rules.options())?;
        let context = Context::new(host::this_machine()).about(&program).under(control);
        let suite = Tests { run: Some(Selection::All(true)) }.run(&context)?;
        Ok((program, suite))
    };
    let of_batch = |paths: &[PathBuf]| paths.par_iter().with_max_len(1).map(run_tests).collect::<Vec<_>>();
    let mut tally = Tally::default();
    let outcome =
        failure::for_each(paths.chunks(BATCH).flat_map(of_batch).take_while(|_| !is_interrupted()), |tested| {
            let (program, suite) = tested?;
            match args.json {
                true => output::json(&Tested::new(&program.file.path, &program.file.text, &suite))?,
                false => match learn::report(&program)? {
                    Some(report) => output::bytes(report.as_bytes())?,
                    None => output::bytes(&drawn(&program, &suite, &rules))?,
                },
            }
            tally.add(&suite)
        });
    if !args.json && tally.files > 0 {
        output::line(&tally)?;
    }
    progress::ending(is_interrupted()).and(outcome)
}

fn drawn(program: &Program, suite: &Suite, rules: &Rules) -> Vec<u8> {
    let failures = suite.results().filter(|(_, result)| !result.passed).take(MAX_DIAGNOSTICS).map(|(test, result)| {
        let task = test.task.map(|task| format!("task {task}: ")).unwrap_or_default();
        let mut failure = Diagnostic::error("test-failed", test.span, task + &result.summary);
        failure.related.extend(result.blamed.map(|blamed| (blamed, "it happens here".to_owned())));
        failure.help = result.cycle.map(|_| format!("to debug it: {}", command(program, test, rules)));
        failure
    });
    let all: Vec<_> = suite.errors.iter().chain(&suite.near_misses).cloned().chain(failures).collect();
    report::draw(&program.file.path, &program.file.text, &all, output::wants_colour(&std::io::stdout()))
}

fn command(program: &Program, test: &Test, rules: &Rules) -> String {
    let first = program.file.path.clone();
    if let Some(task) = test.task {
        return format!("corelab debug {} --task {task}", watch::shell_word(&output::shown(&first)));
    }
    let matchup = Matchup { first, opponents: Vec::new(), rules: rules.clone() };
    watch::command_line(&Replay::new(matchup, 1, Opening::Test(test.line as u32)))
}

impl Tally {
    fn add(&mut self, suite: &Suite) -> CommandResult {
        let failed = suite.results().filter(|(_, result)| !result.passed).count();
        self.files += 1;
        self.passed += suite.results().count() - failed;
        self.failed += failed;
        self.with_errors += usize::from(!suite.errors.is_empty());
        if failed == 0 && suite.errors.is_empty() { Ok(()) } else { Err(Failure::REPORTED) }
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Tested {}: ", counted(self.files, "file"))?;
        match (self.passed, self.failed) {
            (0, 0) => write!(out, "no test ran"),
            (passed, 0) => write!(out, "{passed} passed"),
            (passed, failed) => write!(out, "{passed} passed, {failed} failed"),
        }?;
        if self.with_errors > 0 { write!(out, "; {} with errors", counted(self.with_errors, "file")) } else { Ok(()) }
    }
}
