use std::ops::Range;

use corelab_base::LineIndex;
use similar::{Algorithm, DiffTag};

/// Beyond this many lines, comparing two texts could keep a request waiting.
const MAX_COMPARED: usize = 4000;

/// Where the lines of one version of a text are in another. Lines count from 1.
pub struct LineMap(Option<Vec<(Range<usize>, Range<usize>)>>);

impl LineMap {
    pub fn new(from: &str, to: &str) -> Self {
        if from == to {
            return Self(None);
        }
        // Formatting moves no line.
        let words = |text: &str| -> Vec<String> {
            LineIndex::new(text).spans().iter().map(|line| line.of(text).split_whitespace().collect()).collect()
        };
        let (from, to) = (words(from), words(to));
        if from.len().max(to.len()) > MAX_COMPARED {
            return Self(None);
        }
        let mut stretches = Vec::new();
        for (tag, old, new) in
            similar::capture_diff_slices(Algorithm::Myers, &from, &to).iter().map(|op| op.as_tag_tuple())
        {
            match tag {
                DiffTag::Replace if old.len() != new.len() => stretches.extend(likeliest(old, new, (&from, &to))),
                DiffTag::Equal | DiffTag::Replace => stretches.push((old, new)),
                DiffTag::Delete | DiffTag::Insert => {}
            }
        }
        Self(Some(stretches))
    }

    /// `None` for a line that the other version lacks. One that was only edited is still there.
    pub fn get(&self, line: usize) -> Option<usize> {
        let Some(stretches) = &self.0 else { return Some(line) };
        let (old, new) = stretches.iter().find(|(old, _)| old.contains(&line.wrapping_sub(1)))?;
        Some(new.start + line - old.start)
    }

    /// As [`get`](Self::get), but a missing line stands just after the last one above it that is there.
    pub fn nearest(&self, line: usize) -> usize {
        let above = || self.0.iter().flatten().filter(|(old, _)| old.start < line).map(|(_, new)| new.end).max();
        self.get(line).unwrap_or_else(|| above().unwrap_or(0) + 1)
    }
}

/// Where lines were edited beside others that came or went, an edited one still starts or ends much as it did.
fn likeliest(
    old: Range<usize>,
    new: Range<usize>,
    (from, to): (&[String], &[String]),
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    old.filter_map(move |line| {
        let shared = |other: &usize| {
            let (left, right) = (from[line].bytes(), to[*other].bytes());
            let start = left.clone().zip(right.clone()).take_while(|(a, b)| a == b).count();
            start + left.rev().zip(right.rev()).take_while(|(a, b)| a == b).count()
        };
        let best = new.clone().max_by_key(shared).filter(|best| 2 * shared(best) > from[line].len())?;
        Some((line..line + 1, best..best + 1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_followed_through_insertions_deletions_edits_and_formatting() {
        let map = LineMap::new(
            "gone\nadd #4, b\nmov b, @b\njmp -2\nb dat 0",
            "  add #4,b\nnew line\nmov b, >b\njmp -2\r\nb dat 1",
        );
        assert_eq!([1, 2, 3, 4, 5, 6].map(|line| map.get(line)), [None, Some(1), Some(3), Some(4), Some(5), None]);
        assert_eq!([1, 6].map(|line| map.nearest(line)), [1, 6]);
    }
}
