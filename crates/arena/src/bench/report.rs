use std::sync::atomic::Ordering;

use corelab_ide::JobControl;
use corelab_redcode::expect::{self, Broken};
use corelab_redcode::matchup::{Loaded, Opening};
use corelab_redcode::profile::{MissedScan, Profile, Strategy};
use corelab_source::wording::quoted;
use corelab_source::{Files, Span};
use rayon::prelude::*;
use serde::Serialize;

use super::breakdown::Breakdown;
use super::findings::findings;
use super::losses::Inquest;
use super::{Band, Bench, Cause, Comparison, Finding, Group, Killers, Losses, Row};
use crate::play::quietly;
use crate::{Benchmark, Entrant, Error, LeftOut, LostRound, Record, Rounded, referee};

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub file: String,
    pub name: String,
    pub hill: &'static str,
    /// Against each opponent.
    pub rounds: u32,
    pub seed: u32,
    pub every_placement: bool,
    /// In the rounds, or in the replays of the losses.
    pub interrupted: bool,
    pub score: Rounded,
    pub interval: [Rounded; 2],
    pub strategies: Vec<Strategy>,
    pub findings: Vec<Finding>,
    /// When and why, if it dies with no opponent.
    pub dies_alone: Option<String>,
    /// Its `;expect` claims that fail. Those about a score are judged only along with the causes.
    pub failed_claims: Vec<Broken>,
    pub missed_scans: Vec<MissedScan>,
    pub opponents: Vec<Opponent>,
    pub by_strategy: Vec<Group>,
    pub by_distance: Vec<Band>,
    pub left_out: Vec<LeftOut>,
    pub compare: Option<Compared>,
    #[serde(flatten)]
    pub losses: Losses,
    pub lost_round: Option<Loss>,
    /// Why there is no lost round although one was lost.
    #[serde(skip)]
    pub replay_problem: Option<String>,
    #[serde(skip)]
    pub alone: Option<Profile>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Opponent {
    pub file: String,
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
    pub score: Rounded,
    pub interval: [Rounded; 2],
    pub old_score: Option<Rounded>,
    pub strategies: Vec<Strategy>,
    /// Over the lost rounds that were replayed.
    pub killed_by: Killers,
    /// The costliest of those.
    pub cause: Option<Cause>,
    /// The first that it won.
    pub example: Option<LostRound>,
}

/// The old version, and the new score less its own.
#[derive(Clone, Debug, Serialize)]
pub struct Compared {
    pub file: String,
    pub score: Rounded,
    #[serde(skip)]
    pub score_interval: [Rounded; 2],
    pub difference: Rounded,
    pub interval: [Rounded; 2],
    pub significant: bool,
    #[serde(skip)]
    pub has_same_code: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Loss {
    pub opponent: String,
    pub seed: u32,
    pub round: u64,
    pub rounds: u32,
    /// Spelt as the launch field, like the others.
    #[serde(rename = "everyPlacement", skip_serializing_if = "std::ops::Not::not")]
    pub every_placement: bool,
    #[serde(skip)]
    pub lost: LostRound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Results,
    /// A sample of the losses is replayed.
    Causes,
}

impl Benchmark {
    pub fn report(
        &self,
        old: Option<&Loaded>,
        depth: Depth,
        files: &dyn Files,
        control: &JobControl<'_>,
    ) -> Result<Report, Error> {
        let (Self { stage, terms, lineup, .. }, subject) = (self, &self.stage.first);
        let shown = |entrant: &Entrant| entrant.strategies(terms.settings, control.cancelled);
        let shown: Vec<_> = lineup.entrants.par_iter().map(shown).collect();
        let alone = Profile::of(&subject.assembly, Profile::BRIEF, control.cancelled);
        let mut breakdown = Breakdown::new(self, &shown);
        let old_warrior = old.map(|old| &old.warrior);
        let bench =
            super::run(&subject.warrior, old_warrior, &lineup.entrants, terms, control, |round| breakdown.add(round))?;
        let mut inquest = Inquest::empty(self, files);
        let mut failed_claims = expect::broken(&subject.assembly, &subject.file.path, expect::BRIEF, control.cancelled);
        if depth == Depth::Causes {
            inquest.replay(&bench.new, alone.as_ref().and_then(|alone| Some(alone.boot?.cycle)), control.cancelled)?;
            failed_claims.extend(self.failed_scores(&bench, files, control));
            failed_claims.sort_by_key(|claim| claim.line);
        }
        let (losses, by_strategy) = (inquest.summary(), breakdown.groups(self, &bench, &inquest, files));
        let strategies: Vec<_> = alone.iter().flat_map(|alone| alone.strategies.clone()).collect();
        let score = |row: &Row| Rounded(row.record.score(terms.points));
        let opponent = |(index, (entrant, row)): (usize, (&Entrant, &Row))| Opponent {
            file: entrant.path.to_string_lossy().into_owned(),
            name: entrant.name.clone(),
            record: row.record,
            score: score(row),
            old_score: bench.comparison.as_ref().map(|comparison| score(&comparison.old.rows[index])),
            interval: row.sample.estimate(1, 0.0, terms.points).exact_if(bench.is_exact).interval(),
            strategies: shown[index].clone(),
            killed_by: inquest.killers(index),
            cause: inquest.causes(|opponent| opponent == index).into_iter().next(),
            example: row.lost_rounds.first().and_then(|round| self.replay(index, *round, Opening::Start, files).ok()),
        };
        let compared = |(old, comparison): (&Loaded, &Comparison)| Compared {
            file: old.file.path.to_string_lossy().into_owned(),
            score: Rounded(comparison.old.score.value),
            score_interval: comparison.old.score.interval(),
            difference: Rounded(comparison.difference.value),
            interval: comparison.difference.interval(),
            significant: comparison.difference.is_significant(),
            has_same_code: old.warrior == subject.warrior,
        };
        let loss = |lost: LostRound| {
            let opponent = lost.replay.matchup.opponents[0].to_string_lossy().into_owned();
            Loss {
                opponent,
                seed: terms.seed,
                round: lost.replay.round,
                rounds: terms.rounds,
                every_placement: terms.permutes,
                lost,
            }
        };
        let lost = self.lost_round(&bench, files);
        Ok(Report {
            file: subject.file.path.to_string_lossy().into_owned(),
            name: subject.assembly.name().to_owned(),
            hill: stage.hill().name,
            rounds: bench.rounds,
            seed: terms.seed,
            every_placement: terms.permutes,
            interrupted: control.cancelled.load(Ordering::Relaxed),
            score: Rounded(bench.new.score.value),
            interval: bench.new.score.interval(),
            opponents: lineup.entrants.iter().zip(&bench.new.rows).enumerate().map(opponent).collect(),
            left_out: lineup.left_out.clone(),
            compare: old.zip(bench.comparison.as_ref()).map(compared),
            findings: findings(&losses.causes, &by_strategy, strategies.first().copied(), terms),
            strategies,
            dies_alone: alone.as_ref().and_then(dies_alone),
            failed_claims,
            missed_scans: alone.iter().flat_map(|alone| alone.missed_scans(&subject.assembly)).collect(),
            by_strategy,
            by_distance: breakdown.bands(self, files),
            losses,
            alone,
            replay_problem: lost.as_ref().err().map(Error::to_string),
            lost_round: lost.ok().flatten().map(loss),
        })
    }

    /// A claim means the score that `test` would play, which `bench` may be already.
    fn failed_scores(&self, bench: &Bench, files: &dyn Files, control: &JobControl<'_>) -> Vec<Broken> {
        let (stage, warriors) = (&self.stage, |benchmark: &Self| {
            Vec::from_iter(benchmark.lineup.entrants.iter().map(|it| it.warrior.clone()))
        });
        let score = |against: Option<&str>| {
            let meant = referee::benchmark(stage.first.file.clone(), &stage.config, stage.options(), against, files)?;
            let is_this = meant.terms == self.terms && warriors(&meant) == warriors(self);
            if is_this { Ok(bench.new.score.value) } else { referee::whole_score(&meant, &quietly(control)) }
        };
        let failed = |(line, span, bound): (_, Span, expect::Bound)| {
            let message = score(bound.against.as_deref()).and_then(|score| bound.judge(score)).err()?;
            let message = format!("{message}, but the claim is {}", quoted(span.of(&stage.first.file.text)));
            (!control.cancelled.load(Ordering::Relaxed)).then_some(Broken::score(line, message))
        };
        expect::bounds(&stage.first.assembly).filter_map(failed).collect()
    }
}

fn dies_alone(alone: &Profile) -> Option<String> {
    let later = || {
        alone
            .after
            .iter()
            .find(|later| !later.alive)
            .map(|later| format!("With no opponent, a{}", &later.sentence()[1..]))
    };
    (!alone.alive).then(|| format!("With no opponent it {}.", alone.fate())).or_else(later)
}
