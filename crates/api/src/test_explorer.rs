//! What an editor's test explorer asks about a file in any language. docs/editing.md gives the JSON.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::sync::Arc;

use corelab_base::{Diagnostic, Document, Inputs, JobControl, LineIndex, Recorder, Span};
use corelab_ide::{Inquiry, Test, Verdict, analyze};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Kind;

pub const INQUIRY: Inquiry = Inquiry { method: "corelab/tests", answer };

#[derive(Deserialize)]
struct Question {
    /// Where the path does not tell.
    language: Option<String>,
    run: Option<Selection>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`run` takes true, or the numbers of some tests")]
enum Selection {
    All(bool),
    Numbers(Vec<usize>),
}

#[derive(Serialize)]
struct Suite {
    /// Results hold for as long as this stays the same.
    revision: String,
    /// The other files that they rest on.
    inputs: Vec<PathBuf>,
    tests: Vec<Listed>,
    /// What keeps the tests from running.
    error: Option<Obstacle>,
}

#[derive(Serialize)]
struct Listed {
    number: usize,
    name: String,
    description: String,
    line: usize,
    task: Option<usize>,
    launch: Option<Value>,
    result: Option<Judged>,
}

#[derive(Serialize)]
struct Judged {
    passed: bool,
    summary: String,
    details: String,
    line: Option<usize>,
    /// Each line of code, with how often it ran.
    coverage: Vec<(usize, u64)>,
}

#[derive(Serialize)]
struct Obstacle {
    message: String,
    line: usize,
}

fn answer(document: &Document, params: &Value, control: &JobControl<'_>) -> Result<Value, String> {
    let Question { language, run } = Question::deserialize(params).map_err(|error| error.to_string())?;
    let by_path = || Ok(Kind::of_path(&document.path.clone().unwrap_or_default()));
    let language = language.as_deref().map_or_else(by_path, Kind::named)?.language(&Default::default());
    let inputs = Inputs::default();
    let files = Arc::new(Recorder::new(document.files.clone(), inputs.clone()));
    let analysis = analyze(&*language, Document { files, ..document.clone() });
    let tests = analysis.tests();
    // Taken before the run, so that a list and a run of the same text agree.
    let basis = (&document.text, &document.config.text, inputs.digest());
    let revision = format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(basis));
    let inputs = inputs.paths();

    let lines = LineIndex::new(&document.text);
    let line = |span: Span| lines.line_of(span.start) + 1;
    let listed = |(number, Test { name, description, span, task, launch })| Listed {
        number,
        name,
        description,
        line: line(span),
        task,
        launch,
        result: None,
    };
    let mut tests: Vec<Listed> = (1..).zip(tests).map(listed).collect();
    let chosen: Option<Vec<usize>> = match run {
        None | Some(Selection::All(false)) => None,
        Some(Selection::All(true)) => Some((0..tests.len()).collect()),
        Some(Selection::Numbers(numbers)) => {
            Some((0..tests.len()).filter(|index| numbers.contains(&(index + 1))).collect())
        }
    };
    let mut error = None;
    if let Some(chosen) = chosen {
        match analysis.run_tests(&chosen, control) {
            Ok(verdicts) => {
                for (index, Verdict { passed, summary, details, blamed, coverage, .. }) in
                    chosen.into_iter().zip(verdicts)
                {
                    tests[index].result = Some(Judged { passed, summary, details, line: blamed.map(line), coverage });
                }
            }
            Err(found) => error = Some(Obstacle { message: in_full(&found), line: line(found.span) }),
        }
    }
    serde_json::to_value(Suite { revision, inputs, tests, error }).map_err(|error| error.to_string())
}

fn in_full(error: &Diagnostic) -> String {
    error.help.iter().fold(error.message.clone(), |message, help| format!("{message}\n{help}"))
}
