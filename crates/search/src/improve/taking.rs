//! Taking changes one by one, in a text that may have been edited since the search.

use corelab_base::{Edit, LineIndex, Order, Span, line_ending};
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use ts_rs::TS;

use super::Improvement;
use crate::draft::Hunk;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ChangeStanding")]
pub enum Standing {
    Open,
    Taken,
    /// Its lines have been edited.
    Blocked,
}

/// An improvement, beside the text that its author has now.
pub struct Taking<'a> {
    improvement: &'a Improvement,
    original: Vec<&'a str>,
    text: &'a str,
    taken: Vec<bool>,
}

impl<'a> Taking<'a> {
    /// `original` is the text that was searched.
    pub fn new(improvement: &'a Improvement, original: &'a str, text: &'a str) -> Self {
        let mut taking =
            Self { improvement, original: lines(original), text, taken: vec![false; improvement.changes.len()] };
        // A change counts as taken if it brings the original nearer to the text by all that it changes.
        let size = |change| -> usize {
            taking.hunks(change).map(|hunk| hunk.old.lines().count() + hunk.new.lines().count()).sum()
        };
        // A small change could pass for a piece of a larger one, so the largest go first.
        let (mut sizes, mut distance) =
            (Vec::from_iter((0..taking.taken.len()).map(|change| (size(change), change))), taking.distance());
        sizes.order_by(|one, other| other.cmp(one));
        for (size, change) in sizes {
            taking.taken[change] = true;
            let nearer = taking.distance();
            taking.taken[change] = nearer < distance && 2 * (distance - nearer) > size.min(4);
            distance = if taking.taken[change] { nearer } else { distance };
        }
        taking
    }

    /// Whether its code differs from the original's by more than the changes that were taken.
    pub fn is_edited(&self) -> bool {
        let code = |lines: Vec<&str>| -> Vec<String> {
            let code = lines
                .into_iter()
                .map(|line| line.split(';').next().unwrap_or_default().split_whitespace().collect::<String>());
            code.filter(|line| !line.is_empty()).collect()
        };
        code(self.expected()) != code(lines(self.text))
    }

    pub fn standing(&self, change: usize) -> Standing {
        match self.edits(&[change]) {
            _ if self.taken[change] => Standing::Taken,
            Some(_) => Standing::Open,
            None => Standing::Blocked,
        }
    }

    pub fn open(&self) -> Vec<usize> {
        (0..self.taken.len()).filter(|change| self.standing(*change) == Standing::Open).collect()
    }

    /// While it is open, their lines are those of the present text.
    pub fn present_hunks(&self, change: usize) -> Vec<Hunk> {
        let (lines, edits) = (LineIndex::new(self.text), self.edits(&[change]).unwrap_or_default());
        let moved = |(place, hunk): (usize, &Hunk)| Hunk {
            line: edits.get(place).map_or(hunk.line, |edit| lines.line_of(edit.span.start) + 1),
            ..hunk.clone()
        };
        self.hunks(change).enumerate().map(moved).collect()
    }

    /// With the numbers that its lines have now.
    pub fn present_title(&self, change: usize) -> String {
        let places = Vec::from_iter(self.hunks(change).zip(self.present_hunks(change)));
        let renumbered = |word: &str| {
            let (number, rest) = word.split_at(word.find(|it: char| !it.is_ascii_digit()).unwrap_or(word.len()));
            let line: usize = number.parse().ok()?;
            let (then, now) = places.iter().rfind(|(then, _)| then.line <= line)?;
            Some(format!("{}{rest}", now.line + line - then.line))
        };
        // Outside its quoted code, each number is that of a line.
        let piece = |(place, piece): (usize, &str)| -> String {
            let words = piece.split_inclusive(' ');
            words.map(|word| renumbered(word).filter(|_| place % 2 == 0).unwrap_or_else(|| word.to_owned())).collect()
        };
        Vec::from_iter(self.improvement.changes[change].title.split('`').enumerate().map(piece)).join("`")
    }

    /// To the present text. `None` if lines that they change have been edited.
    pub fn edits(&self, changes: &[usize]) -> Option<Vec<Edit>> {
        let (expected, present, index) = (self.expected(), lines(self.text), LineIndex::new(self.text));
        let operations = capture_diff_slices(Algorithm::Myers, &squeezed(&expected), &squeezed(&present));
        let kept = Vec::from_iter(
            operations.iter().map(|operation| operation.as_tag_tuple()).filter(|(tag, ..)| *tag == DiffTag::Equal),
        );
        let now = |line: usize| {
            kept.iter().find(|(_, old, _)| old.contains(&line)).map(|(_, old, new)| new.start + line - old.start)
        };
        let (mut edits, mut shift, ending) = (Vec::new(), 0, line_ending(self.text));
        for edit in &self.improvement.edits {
            let (Hunk { line, old, new }, count) = (&edit.hunk, edit.hunk.old.lines().count());
            let (first, new_lines) =
                ((line - 1).checked_add_signed(shift)?, new.split('\n').filter(|_| !new.is_empty()));
            if self.taken[edit.change] {
                shift += new_lines.count() as isize - count as isize;
            } else if changes.contains(&edit.change) {
                let start = if old.is_empty() {
                    first.checked_sub(1).and_then(now).map(|above| above + 1).or(now(first))
                } else {
                    now(first)
                }?;
                (0..count).all(|offset| now(first + offset) == Some(start + offset)).then_some(())?;
                let (span, mut text): (_, String) = (
                    Span::new(index.span(start).start, index.span(start + count).start),
                    new_lines.map(|line| format!("{line}{ending}")).collect(),
                );
                // The last line of a text may have no line end.
                if span.end == self.text.len() && !self.text.ends_with(['\r', '\n']) && !text.is_empty() {
                    text.truncate(text.len() - ending.len());
                    text.insert_str(0, if span.is_empty() { ending } else { "" });
                }
                edits.push(Edit::replace(span, text));
            }
        }
        Some(edits)
    }

    fn hunks(&self, change: usize) -> impl Iterator<Item = &'a Hunk> {
        self.improvement.edits.iter().filter(move |edit| edit.change == change).map(|edit| &edit.hunk)
    }

    /// The original with the changes that were taken.
    fn expected(&self) -> Vec<&'a str> {
        let mut all = self.original.clone();
        for edit in self.improvement.edits.iter().rev().filter(|edit| self.taken[edit.change]) {
            let Hunk { line, old, new } = &edit.hunk;
            all.splice(line - 1..line - 1 + old.lines().count(), new.split('\n').filter(|_| !new.is_empty()));
        }
        all
    }

    /// How many lines must go or come to get from the expected text to the present one.
    fn distance(&self) -> usize {
        let operations =
            capture_diff_slices(Algorithm::Myers, &squeezed(&self.expected()), &squeezed(&lines(self.text)));
        let changed =
            operations.iter().map(|operation| operation.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Equal);
        changed.map(|(_, old, new)| old.len() + new.len()).sum()
    }
}

fn lines(text: &str) -> Vec<&str> {
    crate::draft::whole_lines(text).map(|line| line.trim_end_matches(['\r', '\n'])).collect()
}

/// Formatting, as on a save, changes no line.
fn squeezed(lines: &[&str]) -> Vec<String> {
    lines.iter().map(|line| line.split_whitespace().collect()).collect()
}
