//! Forgetting the passes of a loop that only compute, so that a long one costs time and no memory.

use super::Expansion;

/// How much an expansion held at some moment.
pub(super) struct Extent {
    lasting: [usize; 7],
    evaluations: usize,
    trace: (usize, usize),
    tokens_left: Option<usize>,
}

impl Expansion {
    /// `pending` is the number of labels that wait for something to name.
    pub(super) fn extent(&self, pending: usize) -> Extent {
        let (problems, facts) = (&self.problems, &self.facts);
        Extent {
            // Each of these may hold tokens that point into the trace.
            lasting: [
                pending,
                self.statements.len(),
                problems.errors.len(),
                problems.undefined.len(),
                facts.label_lines.len(),
                self.failed_asserts.len(),
                self.symbols.count(),
            ],
            evaluations: self.evaluations.len(),
            trace: self.trace.extent(),
            tokens_left: self.tokens_left,
        }
    }

    /// Drops what was recorded since `before`, if it made nothing.
    pub(super) fn forget_if_idle(&mut self, before: &Extent, pending: usize) {
        if pending == 0 && self.extent(pending).lasting == before.lasting && !self.gave_up() {
            self.evaluations.truncate(before.evaluations);
            self.trace.truncate(before.trace);
            self.tokens_left = before.tokens_left;
        }
    }
}
