//! The JSON of `check`, `explain` and `test`.

use std::path::Path;

use corelab_base::{Diagnostic, LineIndex};
use corelab_ide::Topic;
use serde::Serialize;

use crate::testing::{Suite, Test, TestResult};

#[derive(Clone, Debug, Serialize)]
pub struct Checked<'a> {
    pub file: String,
    #[serde(rename = "hill")]
    pub target: Option<String>,
    pub diagnostics: Vec<Placed<'a>>,
}

/// A diagnostic with its place as people count it.
#[derive(Clone, Debug, Serialize)]
pub struct Placed<'a> {
    pub severity: &'static str,
    pub code: &'static str,
    pub message: &'a str,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    pub help: Option<&'a str>,
}

impl<'a> Checked<'a> {
    pub fn new(path: &Path, text: &str, target: Option<String>, diagnostics: &'a [Diagnostic]) -> Self {
        let lines = LineIndex::new(text);
        let placed = |diagnostic: &'a Diagnostic| {
            let (start, end) = (lines.position(text, diagnostic.span.start), lines.position(text, diagnostic.span.end));
            Placed {
                severity: diagnostic.severity.name(),
                code: diagnostic.code,
                message: &diagnostic.message,
                line: start.line,
                column: start.column,
                end_line: end.line,
                end_column: end.column,
                help: diagnostic.help.as_deref(),
            }
        };
        Self { file: path.to_string_lossy().into(), target, diagnostics: diagnostics.iter().map(placed).collect() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Explained<'a> {
    pub topics: Vec<Entry<'a>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entry<'a> {
    pub language: &'static str,
    pub word: &'a str,
    pub kind: &'static str,
    pub summary: &'a str,
    pub details: &'a str,
}

impl<'a> Explained<'a> {
    /// Each topic comes with the id of its language.
    pub fn new(topics: &'a [(&'static str, Topic)]) -> Self {
        let entry = |(language, topic): &'a (&'static str, Topic)| Entry {
            language,
            word: &topic.word,
            kind: topic.kind.name(),
            summary: &topic.summary,
            details: &topic.details,
        };
        Self { topics: topics.iter().map(entry).collect() }
    }
}

/// What `test` says of one file.
#[derive(Clone, Debug, Serialize)]
pub struct Tested<'a> {
    pub file: String,
    pub tests: Vec<Finding<'a>>,
    /// The errors that kept them from running.
    pub diagnostics: Vec<Placed<'a>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding<'a> {
    pub line: usize,
    pub name: &'a str,
    pub passed: bool,
    pub cycle: Option<u64>,
    pub message: &'a str,
}

impl<'a> Tested<'a> {
    pub fn new(path: &Path, text: &str, suite: &'a Suite) -> Self {
        let finding = |(test, result): (&'a Test, &'a TestResult)| Finding {
            line: test.line,
            name: &test.name,
            passed: result.passed,
            cycle: result.cycle,
            message: &result.summary,
        };
        let Checked { file, diagnostics, .. } = Checked::new(path, text, None, &suite.errors);
        Self { file, tests: suite.results().map(finding).collect(), diagnostics }
    }
}
