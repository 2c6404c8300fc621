//! What no candidate may break: the hill, its rules, and the warrior's claims.

use std::sync::atomic::AtomicBool;

use corelab_analysis::expect::{self, Broken, Judge, Judged};
use corelab_arena::referee;
use corelab_base::{Document, JobControl, Severity};
use corelab_redcode::assemble::hill_rules;
use corelab_redcode::{Assembly, assemble};

use crate::Job;

/// In steps: a look at the claims that costs less than a round.
pub(crate) const GLANCE: u64 = 2000;

pub(crate) struct Guard<'a> {
    job: &'a Job<'a>,
    violations: usize,
    /// The texts of the claims that must hold. Lines move, so their numbers would not do.
    claims: Vec<&'a str>,
}

impl<'a> Guard<'a> {
    /// For every claim of the warrior.
    pub fn new(job: &'a Job<'a>) -> Self {
        let assembly = job.assembly();
        let claims = assembly.claims().map(|(_, claim)| claim.span.of(&assembly.text)).collect();
        Self { job, violations: violations(assembly), claims }
    }

    /// A claim that fails now need not be mended.
    pub fn of_claims_that_hold(job: &'a Job<'a>) -> Self {
        let (mut guard, assembly) = (Self::new(job), job.assembly());
        let failed = failed_claims(assembly, &|_| true, expect::BRIEF, job.control.cancelled);
        guard.claims.retain(|claim| failed.iter().all(|broken| claim_on(assembly, broken.line) != *claim));
        guard
    }

    /// `None` if it has errors, moves to another hill, or uses an instruction that the hill forbids.
    pub fn assemble(&self, text: &str) -> Option<Assembly> {
        let (original, assembly) = (self.job.assembly(), assemble(text, &self.job.assembly().options));
        let has_code = assembly.warrior().is_some_and(|warrior| !warrior.code.is_empty());
        (has_code && assembly.hill() == original.hill() && violations(&assembly) <= self.violations).then_some(assembly)
    }

    /// The first that is seen to fail within so many steps. Those about a score are not judged.
    pub fn broken_claim(&self, assembly: &Assembly, steps: u64, cancelled: &AtomicBool) -> Option<Broken> {
        failed_claims(assembly, &|line| self.guards(assembly, line), steps, cancelled).into_iter().next()
    }

    pub fn guards(&self, assembly: &Assembly, line: usize) -> bool {
        self.claims.contains(&claim_on(assembly, line))
    }

    /// How many rounds [`Self::broken_in_full`] may play.
    pub fn rounds_of_claims(&self) -> usize {
        2 * expect::bounds(self.job.assembly()).count() * 200 * self.job.benchmark.lineup.entrants.len()
    }

    /// As `corelab test` would judge them. A score that the warrior has yet to reach is no reason to refuse a step towards it.
    pub fn broken_in_full(&self, assembly: &Assembly, control: &JobControl<'_>) -> Option<Broken> {
        self.broken_claim(assembly, expect::IN_FULL, control.cancelled).or_else(|| {
            let (stage, options) = (&self.job.benchmark.stage, &assembly.options);
            let judge = |assembly: &Assembly| {
                let (path, config) = (Some(stage.first.file.path.clone()), stage.config.clone().into());
                let document =
                    Document { path, config, files: self.job.files.clone(), ..Document::from_text(&assembly.text) };
                Judge::new(move |against: Option<&str>| referee::score(&document, options, against, control))
            };
            let (mut new, mut old) = (judge(assembly), judge(self.job.assembly()));
            expect::bounds(assembly).find_map(|(line, _, bound)| {
                let message = new.verdict(&bound).err()?;
                old.verdict(&bound).is_ok().then(|| Broken::score(line, message))
            })
        })
    }
}

fn violations(assembly: &Assembly) -> usize {
    hill_rules::violations(assembly, Severity::Error).len()
}

/// The text of the claim on this line, from 1.
fn claim_on(assembly: &Assembly, line: usize) -> &str {
    assembly.claims().find(|(other, _)| *other == line).map_or("", |(_, claim)| claim.span.of(&assembly.text))
}

pub(crate) fn failed_claims(
    assembly: &Assembly,
    chosen: &dyn Fn(usize) -> bool,
    steps: u64,
    cancelled: &AtomicBool,
) -> Vec<Broken> {
    let judged = expect::judge(assembly, "".as_ref(), chosen, steps, cancelled).into_iter().flatten();
    judged.filter_map(Judged::broken).collect()
}
