//! A file's tests: a warrior's claims, or the tasks of a Dunk program.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::sync::Arc;

use corelab_base::{Diagnostic, Document, Inputs, LineIndex, Recorder, Span};
use corelab_debug::Launch;
use corelab_ide::{MAX_DIAGNOSTICS, Verdict, analyze};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Context, Error, Mistake, Operation};

/// Lists them, and runs those that are chosen.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Tests {
    pub run: Option<Selection>,
}

#[derive(Deserialize, TS)]
#[serde(untagged, expecting = "`run` takes true, or the numbers of some tests")]
#[ts(untagged, rename = "TestSelection")]
pub enum Selection {
    All(bool),
    Numbers(Vec<usize>),
}

/// Numbers and lines count from 1.
#[derive(Serialize, TS)]
pub struct Suite {
    /// Results hold for as long as this stays the same.
    pub revision: String,
    /// The other files that they rest on.
    pub inputs: Vec<PathBuf>,
    pub tests: Vec<Test>,
    /// The first of the errors that keep them from running.
    pub error: Option<Mistake>,
    #[serde(skip)]
    pub errors: Vec<Diagnostic>,
    /// Comments that are not run, although they look like claims.
    #[serde(skip)]
    pub near_misses: Vec<Diagnostic>,
}

#[derive(Serialize, TS)]
pub struct Test {
    pub number: usize,
    pub name: String,
    pub description: String,
    pub line: usize,
    pub task: Option<usize>,
    /// What debugs it, if it is one run.
    pub launch: Option<Launch>,
    pub result: Option<TestResult>,
    #[serde(skip)]
    pub span: Span,
}

#[derive(Serialize, TS)]
pub struct TestResult {
    pub passed: bool,
    pub summary: String,
    pub details: String,
    /// The line at fault.
    pub line: Option<usize>,
    /// Each line of code, with how often it ran.
    pub coverage: Vec<(usize, u64)>,
    #[serde(skip)]
    pub blamed: Option<Span>,
    #[serde(skip)]
    pub cycle: Option<u64>,
}

impl Operation for Tests {
    type Reply = Suite;

    fn run(self, context: &Context<'_>) -> Result<Suite, Error> {
        let (program, inputs) = (context.program()?, Inputs::default());
        let (document, lines) = (&program.document, LineIndex::new(&program.file.text));
        let files = Arc::new(Recorder::new(document.files.clone(), inputs.clone()));
        let analysis = analyze(&*program.language, Document { files, ..document.clone() });
        let line = |span: Span| lines.line_of(span.start) + 1;
        let listed = |(number, corelab_ide::Test { name, description, span, task, launch })| Test {
            number,
            name,
            description,
            line: line(span),
            task,
            launch,
            result: None,
            span,
        };
        let tests = (1..).zip(analysis.tests()).map(listed).collect();
        // Taken before the run, so that a list and a run of the same text agree.
        let basis = (&document.text, &document.config.text, inputs.digest());
        let revision = format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(basis));
        let mut suite =
            Suite { revision, inputs: inputs.paths(), tests, error: None, errors: Vec::new(), near_misses: Vec::new() };
        let mut found = analysis.diagnostics();
        suite.near_misses.extend(found.extract_if(.., |found| found.code == "bad-expectation").take(MAX_DIAGNOSTICS));
        suite.errors.extend(found.into_iter().filter(Diagnostic::is_error).take(MAX_DIAGNOSTICS));
        let all = 0..suite.tests.len();
        let chosen: Vec<usize> = match &self.run {
            None | Some(Selection::All(false)) => Vec::new(),
            Some(Selection::All(true)) => all.collect(),
            Some(Selection::Numbers(numbers)) => all.filter(|index| numbers.contains(&(index + 1))).collect(),
        };
        if self.run.is_some() {
            program.require_sound_config()?;
        }
        if suite.errors.is_empty() && !chosen.is_empty() {
            let verdicts = analysis.run_tests(&chosen, &context.control).map_err(|error| suite.errors.push(*error));
            for (index, verdict) in chosen.into_iter().zip(verdicts.unwrap_or_default()) {
                let Verdict { passed, summary, details, blamed, cycle, coverage } = verdict;
                let line = blamed.map(line);
                suite.tests[index].result =
                    Some(TestResult { passed, summary, details, line, coverage, blamed, cycle });
            }
        }
        suite.error = suite.errors.first().map(|error| Mistake::new(error, &program.file.text));
        Ok(suite)
    }
}

impl Suite {
    /// Of the tests that were run.
    pub fn results(&self) -> impl Iterator<Item = (&Test, &TestResult)> {
        self.tests.iter().filter_map(|test| Some((test, test.result.as_ref()?)))
    }
}
