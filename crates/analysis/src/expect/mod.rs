//! The claims that a warrior makes of itself in `;expect` comments, and whether they hold.

mod bound;
mod budget;
mod check;
mod pin;
mod trial;

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use corelab_base::{Diagnostic, Order, Span};
use corelab_debug::Execution;
use corelab_redcode::Assembly;
use corelab_redcode::syntax::claim::{Claim, Form};
use serde::Serialize;
use ts_rs::TS;

use self::budget::Budget;
use self::check::{Check, apply_givens, form_of};
use self::trial::Trial;
use crate::debug::Battle;

pub use self::bound::{Bound, Judge, Scored};
pub(crate) use self::pin::pin;

/// In steps, for work that nobody asked for: some tenths of a second.
pub const BRIEF: u64 = 6_000_000;
/// Every claim is run to its end.
pub const IN_FULL: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub struct Judged {
    /// From 1.
    pub line: usize,
    pub span: Span,
    pub outcome: Judgement,
    /// How often each instruction ran before the claim was settled.
    pub executed: Vec<u64>,
}

impl Judged {
    /// If it failed, or cannot be read.
    pub fn broken(self) -> Option<Broken> {
        let message = match self.outcome {
            Judgement::Failed(failure) => failure.message,
            Judgement::Malformed(mistake) => mistake.message,
            _ => return None,
        };
        Some(Broken { line: self.line, message, is_about_a_score: false })
    }
}

#[derive(Clone, Debug)]
pub enum Judgement {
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
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "FailedClaim")]
pub struct Broken {
    pub line: usize,
    pub message: String,
    /// Then it has no run to debug.
    pub is_about_a_score: bool,
}

impl Broken {
    pub fn score(line: usize, message: String) -> Self {
        Self { line, message, is_about_a_score: true }
    }
}

/// Runs the claims on the lines that are `chosen`, for about so many `steps` in all. `path` only names the file in
/// messages. `None` if the warrior has errors, or the work was cancelled.
pub fn judge(
    assembly: &Assembly,
    path: &Path,
    chosen: &dyn Fn(usize) -> bool,
    steps: u64,
    cancelled: &AtomicBool,
) -> Option<Vec<Judged>> {
    if !assembly.claims().any(|(line, _)| chosen(line)) {
        return assembly.warrior().map(|_| Vec::new());
    }
    judge_from(&Battle::alone(assembly, path)?, assembly, chosen, steps, cancelled)
}

/// The run of the claim on this line, before its first step.
pub(crate) fn with_givens(start: &Battle, assembly: &Assembly, line: usize) -> Option<Battle> {
    let (mut battle, (_, claim)) = (start.clone(), assembly.claims().find(|(other, _)| *other == line)?);
    apply_givens(&mut battle, claim, assembly).ok().map(|()| battle)
}

/// As [`judge`], in a round alone that has not begun.
pub(crate) fn judge_from(
    start: &Battle,
    assembly: &Assembly,
    chosen: &dyn Fn(usize) -> bool,
    steps: u64,
    cancelled: &AtomicBool,
) -> Option<Vec<Judged>> {
    let claims = assembly.claims().filter(|(line, _)| chosen(*line));
    let (mut judged, mut budget, mut readable) = (Vec::new(), Budget::new(steps), Vec::new());
    let unrun = |line, claim: &Claim, outcome| Judged { line, span: claim.span, outcome, executed: Vec::new() };
    for (line, claim) in claims {
        match form_of(claim, assembly) {
            Ok(form) => readable.push((line, claim, form)),
            Err(mistake) => judged.push(unrun(line, claim, Judgement::Malformed(mistake))),
        }
    }
    // The run with no `given` is always started, since a mistake or a claim about a score needs no step of it.
    for (place, run) in by_run(readable, &assembly.text).into_iter().enumerate() {
        let first = run[0].1;
        if place > 0 && !first.givens.is_empty() && !budget.start_run(start.footprint(), first.givens.len()) {
            judged.extend(run.into_iter().map(|(line, claim, _)| unrun(line, claim, Judgement::OutOfBudget)));
            continue;
        }
        let mut trial = Trial::new(start.clone(), assembly);
        let has_started = apply_givens(&mut trial.battle, first, assembly).is_ok();
        for (line, claim, form) in run {
            // Each claim gets the mistake in its own line.
            let given = if has_started { Ok(()) } else { apply_givens(&mut start.clone(), claim, assembly) };
            trial.admit(line, claim.span, given.and_then(|()| Check::read(form, &trial.battle, assembly)));
        }
        judged.extend(trial.run(&mut budget, cancelled)?);
    }
    judged.order_by_key(|judged| judged.line);
    Some(judged)
}

type Readable<'a> = (usize, &'a Claim, Form);

/// Claims with the same `given` share a run. Those with none go last: the others are mostly short, and a long run must
/// not use up their budget.
fn by_run<'a>(claims: Vec<Readable<'a>>, text: &str) -> Vec<Vec<Readable<'a>>> {
    let mut runs: HashMap<Vec<[&str; 2]>, Vec<Readable<'_>>> = HashMap::new();
    for readable @ (_, claim, _) in claims {
        runs.entry(claim.givens.iter().map(|given| given.map(|span| span.of(text))).collect())
            .or_default()
            .push(readable);
    }
    let mut runs: Vec<_> = runs.into_values().collect();
    runs.order_by_key(|run| (run[0].1.givens.is_empty(), run[0].0));
    runs
}

/// The claims that cannot be read, or are seen to fail within so many steps when the warrior runs alone.
pub fn broken(assembly: &Assembly, path: &Path, steps: u64, cancelled: &AtomicBool) -> Vec<Broken> {
    judge(assembly, path, &|_| true, steps, cancelled).into_iter().flatten().filter_map(Judged::broken).collect()
}

/// The claims about a score, each with its line and its place. They are read, and not judged.
pub fn bounds(assembly: &Assembly) -> impl Iterator<Item = (usize, Span, Bound)> {
    let judged = judge(assembly, "".as_ref(), &|_| true, 0, &AtomicBool::new(false));
    judged.into_iter().flatten().filter_map(|Judged { line, span, outcome, .. }| match outcome {
        Judgement::Score(bound) => Some((line, span, bound)),
        _ => None,
    })
}
