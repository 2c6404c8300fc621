//! A warrior's text with the changes that a search has made to it, each of which can be undone alone.

use std::sync::Arc;

use corelab_base::{Edit, LineIndex, Order, Span, line_ending};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Edits that touch the same line become one change.
pub(crate) type ChangeId = usize;

/// It stands among the names of parts, for a step that came with one.
pub(crate) const NEW_STEP: &str = "a new step";

/// Lines that take the place of others. Neither text has a line end after its last line, and an empty one has no lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Hunk {
    /// From 1, in the old text: the first that is replaced, or else the one above which the new lines go.
    pub line: usize,
    pub old: String,
    pub new: String,
}

/// The place of a line. A line that was added has no old text, and one that was taken out has no new.
#[derive(Clone, Debug)]
struct Slot {
    old: Option<Arc<str>>,
    new: Option<Arc<str>>,
    change: Option<ChangeId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    /// Each line has its line end.
    slots: Vec<Slot>,
    /// The one that was added to a last line that had none.
    added_ending: &'static str,
    /// The names of the parts that were added.
    parts: Vec<(ChangeId, &'static str)>,
    next_change: ChangeId,
}

impl Draft {
    pub fn new(text: &str) -> Self {
        let added_ending = if text.ends_with(['\r', '\n']) { "" } else { line_ending(text) };
        let slot = |line: &str| Slot { old: Some(line.into()), new: Some(line.into()), change: None };
        let slots = whole_lines(&format!("{text}{added_ending}")).map(slot).collect();
        Self { slots, added_ending, parts: Vec::new(), next_change: 0 }
    }

    /// It ends with a line end, so that lines can be added anywhere.
    pub fn text(&self) -> String {
        self.slots.iter().filter_map(|slot| slot.new.as_deref()).collect()
    }

    /// It ends as the author's did.
    pub fn final_text(&self) -> String {
        let text = self.text();
        text.strip_suffix(self.added_ending).unwrap_or(&text).to_owned()
    }

    /// In the order of their first lines.
    pub fn changes(&self) -> Vec<ChangeId> {
        let mut changes = Vec::new();
        for change in self.slots.iter().filter_map(|slot| slot.change) {
            changes.extend((!changes.contains(&change)).then_some(change));
        }
        changes
    }

    /// In [`Self::text`]: the lines that parts have added or rewritten.
    pub fn lines_of_parts(&self) -> Vec<Span> {
        let (mut spans, mut start) = (Vec::new(), 0);
        for (slot, line) in self.slots.iter().filter_map(|slot| Some((slot, slot.new.as_ref()?))) {
            let is_of_a_part =
                self.parts.iter().any(|(change, name)| slot.change == Some(*change) && *name != NEW_STEP);
            spans.extend(is_of_a_part.then(|| Span::new(start, start + line.len())));
            start += line.len();
        }
        spans
    }

    pub fn parts_of(&self, change: ChangeId) -> Vec<&'static str> {
        self.parts.iter().filter(|(other, _)| *other == change).map(|(_, name)| *name).collect()
    }

    /// After one more change, which adds `part` if one is named. Each edit is to [`Self::text`], and stays within a line, adds
    /// whole lines, or takes one out.
    pub fn edited(&self, edits: &[Edit], part: Option<&'static str>) -> Self {
        let (mut draft, change) = (Self { next_change: self.next_change + 1, ..self.clone() }, self.next_change);
        let (mut starts, mut offset) = (Vec::new(), 0);
        for (index, slot) in self.slots.iter().enumerate() {
            starts.extend(slot.new.is_some().then_some((offset, index)));
            offset += slot.new.as_deref().map_or(0, str::len);
        }
        starts.push((offset, self.slots.len()));
        let place = |edit: &Edit| starts[starts.partition_point(|(start, _)| *start <= edit.span.start) - 1];
        let mut edits = Vec::from_iter(edits.iter().rev());
        edits.order_by_key(|edit| (edit.text.ends_with(['\r', '\n']), std::cmp::Reverse(edit.span)));
        for edit in edits {
            let (start, index) = place(edit);
            if edit.text.ends_with(['\r', '\n']) {
                let slot = |line: &str| Slot { old: None, new: Some(line.into()), change: Some(change) };
                draft.slots.splice(index..index, whole_lines(&edit.text).map(slot));
                continue;
            }
            let line = draft.slots[index].new.clone().unwrap_or_default();
            let line = realigned(&line, Span::new(edit.span.start - start, edit.span.end - start), &edit.text);
            draft.slots[index].new = (!line.is_empty()).then(|| line.into());
            if let Some(earlier) = draft.slots[index].change.replace(change) {
                draft.ids().filter(|id| **id == earlier).for_each(|id| *id = change);
            }
        }
        draft.parts.extend(part.map(|name| (change, name)));
        draft.slots.retain(|slot| slot.old.is_some() || slot.new.is_some());
        draft.slots.iter_mut().filter(|slot| slot.old == slot.new).for_each(|slot| slot.change = None);
        draft
    }

    /// With the lines in which `other` differs from `base`, if this one has left them alone, and neither has added or removed any.
    pub fn with_changes(&self, base: &Self, other: &Self) -> Option<Self> {
        let [own, base, other] =
            [self, base, other].map(|draft| Vec::from_iter(draft.slots.iter().filter_map(|slot| slot.new.as_deref())));
        (own.len() == base.len() && base.len() == other.len()).then_some(())?;
        let (mut edits, mut start) = (Vec::new(), 0);
        for ((own, base), other) in own.into_iter().zip(base).zip(other) {
            if base != other {
                let [old, new] = [own, other].map(|line| line.trim_end_matches(['\r', '\n']));
                edits.push((own == base).then(|| Edit::replace(Span::new(start, start + old.len()), new))?);
            }
            start += own.len();
        }
        Some(self.edited(&edits, None))
    }

    pub fn as_one_change(&self) -> Self {
        let mut draft = self.clone();
        draft.ids().for_each(|id| *id = 0);
        draft
    }

    fn ids(&mut self) -> impl Iterator<Item = &mut ChangeId> {
        self.slots.iter_mut().filter_map(|slot| slot.change.as_mut()).chain(self.parts.iter_mut().map(|(id, _)| id))
    }

    /// With the other changes undone.
    pub fn keeping(&self, is_kept: impl Fn(ChangeId) -> bool) -> Self {
        let mut draft = self.clone();
        for slot in draft.slots.iter_mut().filter(|slot| slot.change.is_some_and(|change| !is_kept(change))) {
            (slot.new, slot.change) = (slot.old.clone(), None);
        }
        draft.slots.retain(|slot| slot.old.is_some() || slot.new.is_some());
        draft
    }

    /// In the order of the text.
    pub fn hunks(&self) -> Vec<(ChangeId, Hunk)> {
        let (mut hunks, mut line) = (Vec::new(), 1);
        for run in self.slots.chunk_by(|one, next| one.change == next.change) {
            let joined = |side: fn(&Slot) -> Option<&str>| {
                Vec::from_iter(run.iter().filter_map(side).map(|line| line.trim_end_matches(['\r', '\n']))).join("\n")
            };
            hunks.extend(run[0].change.map(|change| {
                (
                    change,
                    Hunk { line, old: joined(|slot| slot.old.as_deref()), new: joined(|slot| slot.new.as_deref()) },
                )
            }));
            line += run.iter().filter(|slot| slot.old.is_some()).count();
        }
        hunks
    }
}

/// Each with its line end, if it has one.
pub(crate) fn whole_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = LineIndex::new(text);
    (0..lines.spans().len()).map(move |line| lines.whole(line).of(text)).filter(|line| !line.is_empty())
}

/// `line` with `text` in the place of `span`. What follows a wide gap keeps its column, where the gap allows.
fn realigned(line: &str, span: Span, text: &str) -> String {
    let rest = &line[span.end..];
    let (before, gap) = rest.split_at(rest.find("  ").filter(|gap| !rest[..*gap].contains(';')).unwrap_or(rest.len()));
    let after = gap.trim_start_matches(' ');
    let width = gap.len() - after.len();
    let width = if after.trim().is_empty() || text.ends_with(' ') {
        width
    } else {
        (width + span.len()).saturating_sub(text.len()).max(1)
    };
    format!("{}{text}{before}{}{after}", &line[..span.start], " ".repeat(width))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "top add #4,  3 ; on\r\nmov 2, @2\r\njmp top";

    fn replace(draft: &Draft, old: &str, new: &str) -> Draft {
        let start = draft.text().find(old).unwrap();
        draft.edited(&[Edit::replace(Span::new(start, start + old.len()), new)], None)
    }

    #[test]
    fn changes_of_other_lines_can_be_put_together() {
        let base = Draft::new(TEXT);
        let (step, pointer) = (replace(&base, "#4", "#44"), replace(&base, "@2", "@9"));
        let both = step.with_changes(&base, &pointer).unwrap();
        assert_eq!(both.final_text(), "top add #44, 3 ; on\r\nmov 2, @9\r\njmp top");
        assert_eq!(both.changes().len(), 2);
        assert!(step.with_changes(&base, &replace(&base, "3", "5")).is_none());
        assert!(step.with_changes(&base, &replace(&base, "mov 2, @2\r\n", "")).is_none());
    }

    #[test]
    fn each_change_can_be_undone_alone() {
        let draft = Draft::new(TEXT)
            .edited(&[Edit::insert(0, "spl #0\r\n"), Edit::insert(TEXT.len() + 2, "dat 0\r\n")], Some("a part"));
        let draft = replace(&replace(&draft, "mov 2, @2\r\n", ""), "#4", "#44");
        assert_eq!(draft.final_text(), "spl #0\r\ntop add #44, 3 ; on\r\njmp top\r\ndat 0");
        let [part, step, removal] = draft.changes()[..] else { panic!() };
        assert_eq!(draft.keeping(|change| change == removal).final_text(), "top add #4,  3 ; on\r\njmp top");
        assert_eq!(draft.keeping(|_| false).final_text(), TEXT);
        let places = draft.hunks().into_iter().map(|(change, hunk)| (change, hunk.line));
        assert_eq!(Vec::from_iter(places), [(part, 1), (step, 1), (removal, 2), (part, 4)]);
    }

    #[test]
    fn edits_to_one_line_are_one_change_and_one_that_is_taken_back_is_none() {
        let draft = replace(&replace(&Draft::new(TEXT), "@2", "<2"), "mov", "mul");
        assert_eq!(draft.changes().len(), 1);
        assert_eq!(replace(&replace(&draft, "<2", "@2"), "mul", "mov").changes().len(), 0);
    }
}
