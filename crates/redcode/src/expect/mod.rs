//! The claims that a warrior makes of itself in `;expect` comments, and whether they hold.

mod check;
mod pin;
mod trial;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use corelab_source::{Diagnostic, Span};
use serde::Serialize;

pub use self::check::Bound;
use self::check::Check;
pub(crate) use self::check::apply_givens;
pub(crate) use self::pin::pin;
use self::trial::Trial;
use crate::Assembly;
use crate::debug::Battle;
use crate::syntax::claim::Claim;

/// In steps, for work that nobody asked for: some tenths of a second.
pub const BRIEF: u64 = 6_000_000;

#[derive(Clone, Debug)]
pub struct Judged {
    /// From 1.
    pub line: usize,
    pub span: Span,
    pub outcome: Outcome,
    /// How often each instruction ran before the claim was settled.
    pub executed: Vec<u64>,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    /// With what was seen, such as `at cycle 3`, or nothing.
    Passed(String),
    Failed(Failure),
    Malformed(Box<Diagnostic>),
    OutOfBudget,
    /// It takes a whole benchmark to tell.
    Score(Bound),
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub message: String,
    pub cycle: Option<u64>,
    /// The cycle at which a debugger should show it.
    pub moment: u64,
    /// The instruction that is to blame.
    pub blamed: Option<usize>,
}

/// A claim that does not hold, as reports give it.
#[derive(Clone, Debug, Serialize)]
pub struct Broken {
    pub line: usize,
    pub message: String,
}

impl Assembly {
    /// Each with its line, from 1. Those in a loop that is skipped do not count.
    pub(crate) fn claims(&self) -> impl Iterator<Item = (usize, &Claim)> {
        let facts = &self.expansion.facts;
        let counts = |(line, _): &(usize, &Claim)| facts.was_read[*line] || *line > facts.last_line;
        self.outline.claims().filter(counts).map(|(_, claim)| (self.lines.line_of(claim.span.start) + 1, claim))
    }
}

/// Runs the claims on the lines that are `chosen`, for at most `budget` steps in all. `path` only names the file in
/// messages. `None` if the warrior has errors, or the work was cancelled.
pub fn judge(
    assembly: &Assembly,
    path: &Path,
    chosen: &dyn Fn(usize) -> bool,
    mut budget: u64,
    cancelled: &AtomicBool,
) -> Option<Vec<Judged>> {
    let claims: Vec<_> = assembly.claims().filter(|(line, _)| chosen(*line)).collect();
    if claims.is_empty() {
        return assembly.warrior().map(|_| Vec::new());
    }
    let start = Battle::alone(assembly, path)?;
    let mut judged = Vec::new();
    // Claims with a `given` go first: they are mostly short, and a long run must not use up their budget.
    let (plain, given): (Vec<_>, Vec<_>) = claims.into_iter().partition(|(_, claim)| claim.givens.is_empty());
    for group in given.chunks(1).chain([&plain[..]]) {
        let mut trial = Trial::new(start.clone(), assembly);
        for &(line, claim) in group {
            let read = apply_givens(&mut trial.battle, claim, assembly)
                .and_then(|()| Check::read(claim, &trial.battle, assembly));
            trial.admit(line, claim.span, read);
        }
        judged.extend(trial.run(&mut budget, cancelled)?);
    }
    judged.sort_by_key(|judged| judged.line);
    Some(judged)
}

/// The claims that cannot be read, or are seen to fail when the warrior runs alone.
pub fn broken(assembly: &Assembly, path: &Path, cancelled: &AtomicBool) -> Vec<Broken> {
    let failed = |Judged { line, outcome, .. }| match outcome {
        Outcome::Failed(failure) => Some(Broken { line, message: failure.message }),
        Outcome::Malformed(mistake) => Some(Broken { line, message: mistake.message }),
        _ => None,
    };
    judge(assembly, path, &|_| true, BRIEF, cancelled).into_iter().flatten().filter_map(failed).collect()
}
