use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use corelab_analysis::matchup::{Matchup, Opening, Replay, Rules};
use corelab_api::Kind;
use corelab_base::wording::counted;
use corelab_base::{Diagnostic, JobControl, LineIndex, SourceFile};
use corelab_ide::reports::Tested;
use corelab_ide::{MAX_DIAGNOSTICS, Test, Verdict};
use rayon::prelude::*;

use crate::commands::watch;
use crate::failure::{self, CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::input::{self, LanguageFlag};
use crate::progress::{self, ThreadsFlag};
use crate::{output, report};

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

struct Suite {
    file: SourceFile,
    kind: Kind,
    results: Vec<(Test, Verdict)>,
    errors: Vec<Diagnostic>,
    /// Comments that are not run, although they look like claims.
    near_misses: Vec<Diagnostic>,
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
    let paths = input::files(&args.paths, &corelab_api::all().extensions());
    let control = JobControl { cancelled: progress::catch_interrupt(), progress: &|_, _| () };
    let is_interrupted = || control.cancelled.load(Ordering::Relaxed);
    let of_batch = |paths: &[PathBuf]| {
        paths.par_iter().with_max_len(1).map(|path| suite(path, &args.language, &rules, &control)).collect::<Vec<_>>()
    };
    let mut tally = Tally::default();
    let outcome =
        failure::for_each(paths.chunks(BATCH).flat_map(of_batch).take_while(|_| !is_interrupted()), |suite| {
            let suite = suite?;
            match args.json {
                true => output::json(&Tested::new(&suite.file.path, &suite.file.text, &suite.results, &suite.errors))?,
                false => output::bytes(&suite.drawn(&rules))?,
            }
            tally.add(&suite)
        });
    if !args.json && tally.files > 0 {
        output::line(&tally)?;
    }
    progress::ending(is_interrupted()).and(outcome)
}

fn suite(path: &Path, language: &LanguageFlag, rules: &Rules, control: &JobControl<'_>) -> CommandResult<Suite> {
    let input = language.open(path, &rules.options())?;
    input::require_valid_config(&input.document.config)?;
    let analysis = input.analyze();
    let (tests, mut errors) = (analysis.tests(), analysis.diagnostics());
    let near_misses = errors.extract_if(.., |found| found.code == "bad-expectation").take(MAX_DIAGNOSTICS).collect();
    errors.retain(Diagnostic::is_error);
    errors.truncate(MAX_DIAGNOSTICS);
    let mut results = Vec::new();
    if errors.is_empty() && !tests.is_empty() {
        match analysis.run_tests(&Vec::from_iter(0..tests.len()), control) {
            Ok(verdicts) => results.extend(tests.into_iter().zip(verdicts)),
            Err(error) => errors.push(*error),
        }
    }
    Ok(Suite { file: input.file, kind: input.kind, results, errors, near_misses })
}

impl Suite {
    fn drawn(&self, rules: &Rules) -> Vec<u8> {
        let lines = LineIndex::new(&self.file.text);
        let failures =
            self.results.iter().filter(|(_, verdict)| !verdict.passed).take(MAX_DIAGNOSTICS).map(|(test, verdict)| {
                let task = test.task.map(|task| format!("task {task}: ")).unwrap_or_default();
                let mut failure = Diagnostic::error("test-failed", test.span, task + &verdict.summary);
                failure.related.extend(verdict.blamed.map(|blamed| (blamed, "it happens here".to_owned())));
                let command = verdict.cycle.map(|_| self.command(test, lines.line_of(test.span.start) + 1, rules));
                failure.help = command.map(|command| format!("to debug it: {command}"));
                failure
            });
        let all: Vec<_> = self.errors.iter().chain(&self.near_misses).cloned().chain(failures).collect();
        report::draw(&self.file.path, &self.file.text, &all, output::wants_colour(&std::io::stdout()))
    }

    fn command(&self, test: &Test, line: usize, rules: &Rules) -> String {
        let first = self.file.path.clone();
        if self.kind != Kind::Redcode {
            return format!(
                "corelab debug {} --task {}",
                watch::shell_word(&first.to_string_lossy()),
                test.task.unwrap_or(1)
            );
        }
        let matchup = Matchup { first, opponents: Vec::new(), rules: rules.clone() };
        watch::command_line(&Replay::new(matchup, 1, Opening::Test(line as u32)))
    }
}

impl Tally {
    fn add(&mut self, suite: &Suite) -> CommandResult {
        let failed = suite.results.iter().filter(|(_, verdict)| !verdict.passed).count();
        self.files += 1;
        self.passed += suite.results.len() - failed;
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
