//! Which hill a warrior is for.

use corelab_analysis::hill_purpose;
use corelab_base::{Edit, LineIndex, Span, apply_edits, line_ending};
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
    /// Its rules in figures.
    pub summary: String,
    /// What it is and who it is for, in a sentence.
    pub purpose: &'static str,
}

impl Operation for ListHills {
    type Reply = Hills;

    fn run(self, context: &Context<'_>) -> Result<Hills, Error> {
        let document = &context.warrior()?.document;
        let own = Project::of(&document.config).hills;
        let current = assemble(&document.text, &Options::default().under(&document.config)).hill().name;
        let of_lesson = Hill::LESSONS.iter().filter(|hill| hill.name == current);
        let listed = Hill::ALL.iter().chain(&own).chain(of_lesson).map(|hill| ListedHill {
            name: hill.name,
            summary: hill.summary(),
            purpose: hill_purpose(hill),
        });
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
    /// The lines of the asserts, as they would become.
    pub lines: Vec<String>,
    /// To make in place of the other edits, which they include.
    pub edits: Vec<LineEdit>,
}

/// At the start of a line, `new` replaces `old`. So it is the same however a client counts columns.
#[derive(Serialize, TS)]
pub struct LineEdit {
    /// From 1.
    pub line: usize,
    pub old: String,
    pub new: String,
}

impl LineEdit {
    /// One for each line that changes. The edits are in order.
    fn all(edits: &[Edit], text: &str) -> Vec<Self> {
        let lines = LineIndex::new(text);
        let on_one_line = |edits: &[Edit]| {
            let line = lines.line_of(edits[0].span.start);
            let (start, end) = (lines.span(line).start, edits[edits.len() - 1].span.end);
            let new = apply_edits(&text[..end], edits).split_off(start);
            Self { line: line + 1, old: text[start..end].to_owned(), new }
        };
        let by_line = edits.chunk_by(|one, next| lines.line_of(one.span.start) == lines.line_of(next.span.start));
        by_line.map(on_one_line).filter(|edit| edit.old != edit.new).collect()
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
            // Each assert is below the tag.
            let untagged = |offset: usize| offset + text.len() - tagged.len();
            let in_text =
                |Edit { span, text }: &Edit| Edit::replace(Span::new(untagged(span.start), untagged(span.end)), text);
            let all = Vec::from_iter(edits.iter().cloned().chain(fix.edits.iter().map(in_text)));
            let lines = fix.edits.iter().map(|edit| format!(";assert {}", edit.text)).collect();
            Some(AssertChange { problem, title: fix.title.clone(), lines, edits: LineEdit::all(&all, text) })
        });
        Ok(HillChange { edits: LineEdit::all(&edits, text), assert })
    }
}
