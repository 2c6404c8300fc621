//! Finding the edits to a warrior's source that make it win more.

mod effect;
mod prune;
mod report;
mod search;
mod taking;
mod title;
mod trial;

use std::time::Duration;

use corelab_analysis::expect::{self, Broken};
use corelab_analysis::profile::Strategy;
use corelab_arena::{Entrant, Random};
use corelab_base::Edit;
use corelab_mars::Warrior;
use corelab_redcode::Assembly;

pub use self::report::{Change, Figure, Improvement, LineEdit};
use self::search::Search;
pub use self::taking::{Standing, Taking};
use crate::draft::Draft;
use crate::guard::{Guard, failed_claims};
use crate::opponents::Split;
use crate::parts::Part;
use crate::sparring::Sparring;
use crate::{Error, Job};

/// Unless the job has a deadline.
pub const USUAL_TIME: Duration = Duration::from_secs(20);

/// What to search for.
#[derive(Clone, Copy, Default)]
pub enum Aim {
    #[default]
    Anything,
    /// Anything, with more of the rounds against this kind of opponent.
    Against(Strategy),
    /// The best constants for one part, which is added whatever it gains. A loop must hold the line, which is from 0.
    Part(&'static Part, Option<usize>),
}

/// A text that has no errors.
#[derive(Clone)]
struct Version {
    draft: Draft,
    assembly: Assembly,
}

impl Version {
    fn new(draft: Draft, guard: &Guard<'_>) -> Option<Self> {
        Some(Self { assembly: guard.assemble(&draft.text())?, draft })
    }

    fn warrior(&self) -> &Warrior {
        &self.assembly.image.warrior
    }

    /// The claims of its parts that do not hold.
    fn false_new_claims(&self, job: &Job<'_>) -> Vec<Broken> {
        let is_new =
            |line: usize| !job.assembly().text.contains(self.assembly.lines.span(line - 1).of(&self.assembly.text));
        failed_claims(&self.assembly, &is_new, expect::BRIEF, job.until_confirmed().control.cancelled)
    }

    /// A later change may have overtaken such a claim, as when a boot moves the code.
    fn without_false_new_claims(self, job: &Job<'_>, guard: &Guard<'_>) -> Self {
        let failed = self.false_new_claims(job);
        let lines = Vec::from_iter(failed.iter().map(|claim| Edit::delete(self.assembly.lines.whole(claim.line - 1))));
        let draft =
            lines.iter().rev().fold(self.draft.clone(), |draft, line| draft.edited(std::slice::from_ref(line), None));
        Self::new(draft, guard).unwrap_or(self)
    }
}

pub fn improve(job: &Job<'_>, aim: Aim) -> Result<Improvement, Error> {
    let started = job.clock.now();
    let job = &Job { deadline: job.deadline.or(Some(started + USUAL_TIME)), files: job.files.clone(), ..*job };
    let mut random = Random(job.benchmark.terms.placements.number().into());
    let (guard, split) = (Guard::of_claims_that_hold(job), Split::new(job.benchmark, job.objective, &mut random));
    let original = Version::new(Draft::new(&job.assembly().text), &guard)
        .ok_or_else(|| "the warrior has no instructions".to_owned())?;
    let turns = |opponent: &Entrant| match aim {
        Aim::Against(kind)
            if opponent.strategies(job.terms().settings, job.control.cancelled).first() == Some(&kind) =>
        {
            4
        }
        _ => 1,
    };
    let opponents = split.searched.iter().flat_map(|opponent| std::iter::repeat_n(&opponent.warrior, turns(opponent)));
    let sparring = Sparring::new(job, opponents.collect(), random, original.warrior());
    let mut search = Search::new(job, &guard, sparring, original.clone(), started);
    match aim {
        Aim::Part(part, line) => search.fit(part, line)?,
        _ => search.run(),
    }
    let (was_stopped, is_a_part) = (job.is_cancelled(), matches!(aim, Aim::Part(..)));
    let (until, Search { mut sparring, mut history, tried, .. }) = (job.until_confirmed(), search);
    if let Some(best) = history.last().filter(|_| !is_a_part) {
        (job.on_news)("dropping the edits that do not help");
        let pruned = prune::pruned(best.clone(), job, &guard, &mut sparring, until.share(0.35));
        history.push(pruned);
    }
    (job.on_news)("confirming");
    until.report(started);
    // It is seldom that one fails now, after the brief look that each has had.
    let mut fit = history
        .into_iter()
        .rev()
        .take(4)
        .filter(|version| guard.broken_in_full(&version.assembly, &until.control).is_none());
    let best = fit.next().map_or(original.clone(), |best| best.without_false_new_claims(job, &guard));
    let best = if is_a_part { Version { draft: best.draft.as_one_change(), ..best } } else { best };
    let trial = trial::Trial { job, guard: &guard, split: &split, sparring: &sparring, until, started };
    Ok(Improvement { tried, interrupted: was_stopped, ..trial.report(&original, &best, is_a_part)? })
}
