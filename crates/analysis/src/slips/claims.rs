//! A change that makes a failed claim hold. Taking the warrior's teeth out would often do that, so the change must leave
//! it as busy as it was, and cost it no points.

use corelab_base::Order;
use corelab_ide::Repair;
use corelab_mars::lineage::changes_kind;
use corelab_mars::{Instruction, Round};

use super::changes::{Change, mending_changes};
use super::{Health, MOST_FINALISTS, Search, Usage};
use crate::debug::Battle;
use crate::expect::{self, Failure, Judged, Judgement};
use crate::lints::expectations;

/// A step that is observed for a claim takes as long as so many plain ones.
const COST_OF_A_STEP: u64 = 3;
const CYCLES_TO_JUDGE_BUSYNESS: u64 = 300;

impl Search<'_> {
    pub(super) fn for_claims(mut self) -> Vec<Repair> {
        let failed = self.present.claims.iter().filter(|judged| matches!(judged.outcome, Judgement::Failed(_)));
        let (mut failed, mut repairs) = (Vec::from_iter(failed), Vec::new());
        while let Some(Judged { line, outcome: Judgement::Failed(failure), .. }) = failed.first() {
            let Some((change, health)) = self.mend_claim(*line, failure) else {
                failed.remove(0);
                continue;
            };
            for judged in failed.extract_if(.., |judged| health.passes(judged.line)) {
                repairs.push(self.repair(expectations::FAILED.code, judged.span, &change, "this claim holds"));
            }
        }
        repairs
    }

    fn mend_claim(&mut self, line: usize, failure: &Failure) -> Option<(Change, Health)> {
        let (assembly, cancelled) = (self.assembly, self.cancelled);
        let start = self.spend(COST_OF_A_STEP, failure.moment).then(|| Battle::alone(assembly, self.path))??;
        let mut candidates = mending_changes(assembly, &self.used_before(&start, line, failure.moment)?, &[]);
        let distance = |change: &Change| failure.blamed.map_or(0, |blamed| change.instructions[0].0.abs_diff(blamed));
        candidates.order_by_key(|change| (distance(change) / 5, change.word));
        // Far enough to see whether it fails in the same way.
        let (steps, busyness) = (2 * failure.moment + 200, busyness(start.round()));
        let mut finalists = Vec::new();
        for change in candidates {
            if finalists.len() == MOST_FINALISTS || !self.spend(8, CYCLES_TO_JUDGE_BUSYNESS / 8) {
                break;
            }
            let changed = start.with_changes(&change.instructions);
            if self::busyness(changed.round()).into_iter().zip(busyness).any(|(new, old)| 4 * new < 3 * old) {
                continue;
            }
            let judged = expect::judge_from(&changed, assembly, &|other| other == line, steps, cancelled)?.pop()?;
            self.spend(COST_OF_A_STEP, judged.executed.iter().sum());
            if !matches!(judged.outcome, Judgement::Failed(_)) {
                let tried = self.try_in_full(&change).filter(|(_, health)| health.passes(line));
                finalists.extend(tried.map(|(changed, health)| (change, changed, health)));
            }
        }
        self.best(finalists)
    }

    fn used_before(&self, start: &Battle, line: usize, moment: u64) -> Option<Vec<bool>> {
        let mut round = expect::with_givens(start, self.assembly, line)?.round().clone();
        round.stop_all_but(0, moment + 1);
        Some(Usage::in_round(round, self.assembly.image.encoded.len()).used)
    }
}

/// How many cells it has changed early on, and how many of those in more than their numbers.
fn busyness(start: &Round) -> [usize; 2] {
    let mut round = start.clone();
    round.stop_all_but(0, CYCLES_TO_JUDGE_BUSYNESS.min(start.settings().cycles.into()));
    round.finish(&mut ());
    let changed = || round.core().iter().filter(|cell| **cell != Instruction::EMPTY);
    [changed().count(), changed().filter(|cell| changes_kind(Instruction::EMPTY, **cell)).count()]
}
