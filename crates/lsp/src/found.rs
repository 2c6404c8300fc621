//! A document's search, and what its searches have found, as that bears on a later text.

use std::path::PathBuf;
use std::sync::Arc;

use corelab_api::improve::{Change, Concern, Improvement, Standing, Taking, Worth};
use corelab_base::{LineIndex, Watched};
use tower_lsp_server::ls_types::{ProgressToken, Uri};

use crate::extensions::{FoundEdits, OfferedChange, WorthOfLine, WorthOfLines};
use crate::tasks::TaskId;

pub struct Search {
    pub task: TaskId,
    pub title: String,
    pub percentage: u32,
    pub news: String,
    /// The client shows its progress.
    pub is_shown: bool,
    pub text: Arc<str>,
    pub target: String,
    pub concern: Option<Concern>,
    /// Its author has chosen a part, so that goes into the text unasked.
    pub is_for_a_part: bool,
}

impl Search {
    pub fn token(&self) -> ProgressToken {
        ProgressToken::String(format!("corelab/search/{}", self.task))
    }
}

#[derive(Default)]
pub struct KeptAdvice {
    pub search: Option<Search>,
    /// Those that the client last named, for a search or a report.
    pub opponents: Option<Vec<PathBuf>>,
    /// With the text that it is about. It goes at the next edit.
    pub failure: Option<(Arc<str>, String)>,
    /// A part that is on its way into the text.
    pub part: Option<Found<Improvement>>,
    pub improvement: Option<Found<Improvement>>,
    pub worth: Option<Found<Worth>>,
    /// The text and the hill that the client's view of them is for.
    pub shown_for: Option<(Arc<str>, String)>,
}

#[derive(Clone, Copy)]
pub enum Choice {
    Change(usize),
    /// All that are open.
    All,
    /// The part that was asked for.
    Part,
}

/// An edit that the client has not answered for.
pub struct AskedEdit {
    pub uri: Uri,
    pub choice: Choice,
    pub tries: u32,
}

impl KeptAdvice {
    /// It has no result and no failure to show.
    pub fn is_empty(&self) -> bool {
        self.improvement.is_none() && self.worth.is_none() && self.failure.is_none()
    }

    pub fn has_other_inputs(&self) -> bool {
        self.improvement.as_ref().is_some_and(|found| found.inputs.have_changed())
            || self.worth.as_ref().is_some_and(|found| found.inputs.have_changed())
    }
}

pub struct Found<T> {
    pub result: T,
    /// The text and the hill that were searched.
    pub text: Arc<str>,
    pub target: String,
    /// The opponents' files.
    pub inputs: Watched,
    /// That of the finding that it was to mend.
    pub concern: Option<Concern>,
    pub is_for_a_part: bool,
}

impl<T> Found<T> {
    fn has_other_rules(&self, target: &str) -> bool {
        target != self.target || self.inputs.have_changed()
    }
}

impl Found<Improvement> {
    pub fn offered(&self, text: &str, target: &str) -> FoundEdits {
        let (all, taking) = (&self.result.changes, Taking::new(&self.result, &self.text, text));
        let open = taking.open();
        let offer = |(index, change): (usize, &Change)| OfferedChange {
            title: taking.present_title(index),
            gain: change.figure.gain.written(),
            effect: Vec::from_iter(
                [change.effect.clone()].into_iter().chain(change.caveat(all.len()).filter(|_| open.len() > 1)),
            )
            .join(" "),
            hunks: taking.present_hunks(index),
            standing: taking.standing(index),
            can_be_taken: open.contains(&index) && (change.alone.is_some() || open.len() == 1 || all.len() == 1),
            mends: change.mends.clone(),
        };
        let about_the_finding = self.concern.filter(|_| !all.is_empty()).map(|concern| {
            match all.iter().any(|change| change.mends.contains(&concern)) {
                true => " The marked changes help with the weak spot that you chose.",
                false => " None clearly helps with the weak spot that you chose.",
            }
        });
        FoundEdits {
            heading: if self.is_for_a_part { "The part that you added" } else { "Edits that win more" }.to_owned(),
            verdict: self.result.verdict() + about_the_finding.unwrap_or_default(),
            basis: self.result.basis(),
            is_old: taking.is_edited() || self.has_other_rules(target),
            changes: all.iter().enumerate().map(offer).collect(),
            can_take_all: open.len() > 1 && (0..all.len()).all(|change| taking.standing(change) != Standing::Blocked),
        }
    }
}

impl Found<Worth> {
    /// Its figures stay true while only comments and blanks change.
    pub fn offered(&self, text: &str, target: &str) -> WorthOfLines {
        let [then, now] = [&*self.text, text].map(lines_of_code);
        let squeezed = |(_, code): &(usize, &str)| String::from_iter(code.split_whitespace());
        let is_old = self.has_other_rules(target) || !then.iter().map(squeezed).eq(now.iter().map(squeezed));
        let places = then.iter().zip(if is_old { &then } else { &now });
        let line = |((old, _), (line, code)): (&(usize, &str), &(usize, &str))| {
            let phrase = self.result.lines.iter().find(|measured| measured.line == *old)?.phrase();
            Some(WorthOfLine { line: *line, code: Vec::from_iter(code.split_whitespace()).join(" "), phrase })
        };
        WorthOfLines { basis: self.result.basis(), is_old, lines: places.filter_map(line).collect() }
    }
}

/// Each with its number, and without its comment.
fn lines_of_code(text: &str) -> Vec<(usize, &str)> {
    let lines = LineIndex::new(text);
    let code = lines.spans().iter().map(|line| line.of(text).split(';').next().unwrap_or_default());
    (1..).zip(code).filter(|(_, code)| !code.trim().is_empty()).collect()
}
