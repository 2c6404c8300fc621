//! What `tune` has found, measured in rounds that had no part in the search.

use std::collections::BTreeMap;

use corelab_analysis::expect::{self, Broken};
use corelab_arena::{Placements, Random, Rounded};
use corelab_base::Order;
use serde::Serialize;

use super::{Candidate, Range, Run, Value};
use crate::confirm::Comparison;
use crate::{Error, Objective};

/// By name.
pub(super) type Values = BTreeMap<String, Value>;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub file: String,
    pub hill: &'static str,
    pub objective: Objective,
    #[serde(flatten)]
    pub placements: Placements,
    pub every_placement: bool,
    /// The search was stopped by the user, or else cut short to keep to its time limit.
    pub interrupted: bool,
    pub timed_out: bool,
    pub constants: Vec<Constant>,
    pub stages: Vec<Stage>,
    /// The best first.
    pub runners_up: Vec<RunnerUp>,
    /// Candidates that did not assemble for the hill.
    pub rejected: usize,
    /// Candidates that broke a claim, and so were not played.
    pub dropped: usize,
    /// Candidates that would have won, but broke a claim when it was judged in full.
    pub refused: Vec<Refused>,
    /// Those of the present values.
    pub failed_claims: Vec<Broken>,
    /// `None` if the present values won.
    pub confirmation: Option<Confirmation>,
    pub confirmed: bool,
    /// Whether the host has put the new values in the file.
    pub written: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Constant {
    pub name: String,
    pub old: Value,
    pub new: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stage {
    pub pass: u32,
    /// With the best so far.
    pub candidates: usize,
    /// Against each opponent, rounded up, and against all together.
    pub rounds: u32,
    pub all_rounds: usize,
    /// What its leader scored in the rounds after it.
    pub best: Rounded,
}

#[derive(Clone, Debug, Serialize)]
pub struct Refused {
    pub values: Values,
    pub claim: Broken,
}

#[derive(Clone, Debug, Serialize)]
pub struct RunnerUp {
    pub values: Values,
    pub score: Rounded,
    /// Over the present values.
    pub gain: Rounded,
    pub interval: [Rounded; 2],
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Confirmation {
    #[serde(flatten)]
    pub placements: Placements,
    pub rounds: u32,
    pub opponents: usize,
    pub old_score: Rounded,
    pub score: Rounded,
    pub gain: Rounded,
    pub interval: [Rounded; 2],
}

impl Run<'_> {
    pub(super) fn report(self) -> Result<Report, Error> {
        let (job, interrupted) = (self.tune.job, self.tune.job.is_cancelled());
        let (assembly, terms, until) = (job.assembly(), job.terms(), job.until_confirmed().share(0.9));
        (job.on_news)("confirming");
        // It is the same however long the search was.
        let fresh = terms.drawn_again(&mut Random(terms.placements.number().into()));
        let (original, others) = (&assembly.image.warrior, self.runners_up.iter().map(|other| &other.warrior));
        let winner = Some(&self.best.warrior).filter(|best| *best != original);
        let versions = Vec::from_iter([original].into_iter().chain(winner).chain(others));
        let limits = (until, self.sparring.rounds_in(until.left()));
        let all = (versions.len() > 1)
            .then(|| {
                Comparison::play(
                    &versions,
                    (&job.benchmark.lineup.entrants, fresh, job.objective),
                    limits,
                    job.control.progress,
                )
            })
            .transpose()?;
        let confirmation = all.as_ref().filter(|_| winner.is_some()).map(|all| {
            let (gain, [old_score, score]) = (all.gain(1, 0), [0, 1].map(|version| Rounded(all.score(version).value)));
            Confirmation {
                placements: fresh.placements,
                rounds: all.rounds(),
                opponents: all.opponents.len(),
                old_score,
                score,
                gain: Rounded(gain.value),
                interval: gain.interval(),
            }
        });
        let runner_up = |(version, other): (usize, &Candidate)| {
            let (score, gain) = all.as_ref().map(|all| (all.score(version), all.gain(version, 0)))?;
            Some(RunnerUp {
                values: self.named(&other.point),
                score: Rounded(score.value),
                gain: Rounded(gain.value),
                interval: gain.interval(),
            })
        };
        let mut runners_up =
            Vec::from_iter((versions.len() - self.runners_up.len()..).zip(&self.runners_up).filter_map(runner_up));
        runners_up.order_by(|one, other| other.score.0.total_cmp(&one.score.0));
        let constant = |((range, (old, _)), new): ((&Range, &(Value, _)), &Value)| Constant {
            name: range.name.clone(),
            old: old.clone(),
            new: new.clone(),
        };
        let path = &job.benchmark.stage.first.file.path;
        Ok(Report {
            file: path.to_string_lossy().into_owned(),
            hill: assembly.hill().name,
            objective: job.objective,
            placements: terms.placements,
            every_placement: terms.permutes,
            interrupted,
            timed_out: !interrupted
                && (self.was_cut_short || all.as_ref().is_some_and(|all| all.rounds() < terms.rounds)),
            constants: self.tune.ranges.iter().zip(&self.present).zip(&self.best.point).map(constant).collect(),
            runners_up,
            failed_claims: expect::broken(assembly, path, expect::BRIEF, until.control.cancelled),
            confirmed: confirmation.is_some_and(|confirmation| confirmation.interval[0].0 > 0.0),
            confirmation,
            stages: self.stages,
            rejected: self.rejected,
            dropped: self.dropped,
            refused: self.refused,
            written: false,
        })
    }
}
