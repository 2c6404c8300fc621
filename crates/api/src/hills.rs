//! Which hill a warrior is for.

use corelab_base::{Edit, LineIndex, apply_edits, line_ending};
use corelab_ide::{analyze, reported_diagnostics};
use corelab_redcode::syntax::outline::Outline;
use corelab_redcode::{Hill, Options, Project, assemble};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Context, Error, Operation};

#[derive(Deserialize, TS)]
pub struct ListHills {}

#[derive(Serialize, TS)]
pub struct Hills {
    /// The user's own too.
    pub hills: Vec<ListedHill>,
    /// The one that the warrior is read for.
    pub current: &'static str,
}

#[derive(Serialize, TS)]
pub struct ListedHill {
    pub name: &'static str,
    pub summary: String,
}

impl Operation for ListHills {
    type Reply = Hills;

    fn run(self, context: &Context<'_>) -> Result<Hills, Error> {
        let document = &context.warrior()?.document;
        let own = Project::of(&document.config).hills;
        let listed = Hill::ALL.iter().chain(&own).map(|hill| ListedHill { name: hill.name, summary: hill.summary() });
        let current = assemble(&document.text, &Options::default().under(&document.config)).hill().name;
        Ok(Hills { hills: listed.collect(), current })
    }
}

/// Writes a hill into the `;redcode` line, where the command line and the real hills read it too.
#[derive(Deserialize, TS)]
pub struct SetHill {
    pub hill: String,
}

#[derive(Serialize, TS)]
pub struct HillChange {
    /// None if the line says so already.
    pub edits: Vec<LineEdit>,
    /// An assert that fails on that hill would keep the warrior on another.
    pub assert: Option<AssertChange>,
}

#[derive(Serialize, TS)]
pub struct AssertChange {
    pub problem: String,
    pub title: String,
    /// To the text that the other edits give.
    pub edits: Vec<LineEdit>,
}

/// At the start of a line, `old` gives way to `new`. So it is the same however a client counts columns.
#[derive(Serialize, TS)]
pub struct LineEdit {
    /// From 1.
    pub line: usize,
    pub old: String,
    pub new: String,
}

impl LineEdit {
    /// No two of the edits may be on one line.
    fn all(edits: &[Edit], text: &str) -> Vec<Self> {
        let lines = LineIndex::new(text);
        let from_line_start = |Edit { span, text: new }: &Edit| {
            let line = lines.line_of(span.start);
            let kept = &text[lines.span(line).start..span.start];
            Self { line: line + 1, old: kept.to_owned() + span.of(text), new: kept.to_owned() + new }
        };
        edits.iter().filter(|edit| edit.span.of(text) != edit.text).map(from_line_start).collect()
    }
}

impl Operation for SetHill {
    type Reply = HillChange;

    fn run(self, context: &Context<'_>) -> Result<HillChange, Error> {
        let program = context.warrior()?;
        let (config, text) = (&program.document.config, &*program.document.text);
        let tag = format!(";redcode-{}", Project::of(config).hill_named(&self.hill).map_err(Error::Usage)?.name);
        let edits = [match Outline::new(text).marker(text) {
            Some(old) => Edit::replace(old, tag),
            None => Edit::insert(0, tag + line_ending(text)),
        }];
        let tagged = apply_edits(text, &edits);
        let found = reported_diagnostics(&*analyze(&*program.language, program.document.with_text(&tagged)));
        let assert = found.iter().find(|found| found.code == "hill-mismatch").and_then(|mismatch| {
            let (problem, fix) = (mismatch.in_full(), mismatch.fixes.first()?);
            Some(AssertChange { problem, title: fix.title.clone(), edits: LineEdit::all(&fix.edits, &tagged) })
        });
        Ok(HillChange { edits: LineEdit::all(&edits, text), assert })
    }
}
