use std::sync::atomic::{AtomicBool, Ordering};

use corelab_analysis::expect::{self, Broken};
use corelab_analysis::matchup::{Loaded, Opening, Rounds};
use corelab_analysis::profile::{Ending, MissedScan, Profile, Strategy};
use corelab_base::wording::quoted;
use corelab_base::{Files, JobControl, Order, Span};
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::breakdown::{bands, groups};
use super::findings::findings;
use super::losses::Inquest;
use super::scale::scale;
use super::{Band, Bench, Cause, Finding, Group, Killers, Losses, Performance};
use crate::{Benchmark, Duel, Entrant, Error, LeftOut, LostRound, Percentages, Placements, Record, Rounded, referee};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "Bench")]
pub struct Report {
    pub file: String,
    pub name: String,
    pub hill: &'static str,
    /// Of a match against each opponent. With a precision, the fewest.
    pub rounds: u32,
    #[serde(flatten)]
    #[ts(skip)]
    pub placements: Placements,
    /// What was asked for.
    pub precision: Option<f64>,
    pub every_placement: bool,
    /// In the rounds, or in the replays of the losses.
    pub interrupted: bool,
    pub score: Rounded,
    pub interval: [Rounded; 2],
    /// What a score is out of, and what counts as good, in words.
    pub scale: String,
    pub percentages: Percentages,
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
    #[serde(skip)]
    pub performance: Performance,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "OpponentScore")]
pub struct Opponent {
    pub file: String,
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
    /// How many those rounds are of. Only P-space makes it more than one.
    pub matches: usize,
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
#[derive(Clone, Debug, Serialize, TS)]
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

#[derive(Clone, Debug, Serialize, TS)]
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

/// What the warriors do with no opponent.
pub struct Profiles {
    /// By opponent.
    shown: Vec<Vec<Strategy>>,
    alone: Option<Profile>,
}

impl Benchmark {
    /// `meanwhile` sees the rounds now and then, and once more before the losses are replayed.
    pub fn report(
        &self,
        old: Option<&Loaded>,
        depth: Depth,
        files: &dyn Files,
        control: &JobControl<'_>,
        meanwhile: &dyn Fn(&Bench),
    ) -> Result<Report, Error> {
        // They come first, so that an interrupted run has them too.
        let profiles = self.profiles(control.cancelled);
        let bench = self.play_watched(old.map(|old| &old.warrior), control, meanwhile)?;
        meanwhile(&bench);
        self.report_on(bench, profiles, old, depth, files, control)
    }

    pub fn profiles(&self, cancelled: &AtomicBool) -> Profiles {
        let shown = self.lineup.entrants.par_iter().map(|entrant| entrant.strategies(self.terms.settings, cancelled));
        Profiles { shown: shown.collect(), alone: Profile::of(&self.stage.first.assembly, Profile::BRIEF, cancelled) }
    }

    pub fn report_on(
        &self,
        bench: Bench,
        Profiles { shown, alone }: Profiles,
        old: Option<&Loaded>,
        depth: Depth,
        files: &dyn Files,
        control: &JobControl<'_>,
    ) -> Result<Report, Error> {
        let (Self { stage, terms, lineup, .. }, subject) = (self, &self.stage.first);
        let (performance, mut inquest) = (&bench.new, Inquest::empty(self, &bench.new, files));
        let mut failed_claims = expect::broken(&subject.assembly, &subject.file.path, expect::BRIEF, control.cancelled);
        if depth == Depth::Causes {
            inquest.replay(alone.as_ref().and_then(|alone| Some(alone.boot?.cycle)), control.cancelled)?;
            failed_claims.extend(self.failed_scores(&bench, files, control));
            failed_claims.order_by_key(|claim| claim.line);
        }
        let (losses, by_strategy) = (inquest.summary(), groups(&bench, &shown, &inquest));
        let strategies: Vec<_> = alone.iter().flat_map(|alone| alone.strategies.clone()).collect();
        let opponent = |(index, (entrant, duel)): (usize, (&Entrant, &Duel))| {
            let (score, first_loss) = (performance.score_against(&[index]), duel.rounds_that_end(Ending::Loss).next());
            Opponent {
                file: entrant.path.to_string_lossy().into_owned(),
                name: entrant.name.clone(),
                record: duel.record(),
                matches: duel.counted().len(),
                score: Rounded(score.value),
                old_score: bench.old.as_ref().map(|old| Rounded(old.duels[index].record().score(terms.points))),
                interval: score.interval(),
                strategies: shown[index].clone(),
                killed_by: inquest.killers(index),
                cause: inquest.causes(|opponent| opponent == index).into_iter().next(),
                example: first_loss.and_then(|round| inquest.example((index, round), Opening::Cause)),
            }
        };
        let compared = |(old, played): (&Loaded, &Performance)| {
            let (score, change) = (played.score(), performance.lead_over(played));
            Compared {
                file: old.file.path.to_string_lossy().into_owned(),
                score: Rounded(score.value),
                score_interval: score.interval(),
                difference: Rounded(change.value),
                interval: change.interval(),
                significant: change.is_significant(),
                has_same_code: old.warrior == subject.warrior,
            }
        };
        let loss = |lost: LostRound| {
            let matchup = &lost.replay.matchup;
            Loss {
                opponent: matchup.opponents[0].to_string_lossy().into_owned(),
                seed: matchup.rules.seed.unwrap_or_default(),
                round: lost.replay.round,
                rounds: terms.rounds,
                every_placement: matchup.rules.rounds == Rounds::EveryPlacement,
                lost,
            }
        };
        let score = performance.score();
        let lost = self.lost_round(&bench, files);
        Ok(Report {
            file: subject.file.path.to_string_lossy().into_owned(),
            name: subject.assembly.name().to_owned(),
            hill: stage.hill().name,
            rounds: performance.rounds()[0],
            placements: terms.placements,
            precision: terms.precision,
            every_placement: terms.permutes,
            interrupted: control.cancelled.load(Ordering::Relaxed),
            score: Rounded(score.value),
            interval: score.interval(),
            scale: scale([terms.points.win, terms.points.tie], self.is_bundled),
            percentages: Percentages::of(&Vec::from_iter(performance.duels.iter().map(Duel::record))),
            opponents: lineup.entrants.iter().zip(&performance.duels).enumerate().map(opponent).collect(),
            left_out: lineup.left_out.clone(),
            compare: old.zip(bench.old.as_ref()).map(compared),
            findings: findings(&losses.causes, &by_strategy, strategies.first().copied(), terms),
            strategies,
            dies_alone: alone.as_ref().and_then(dies_alone),
            failed_claims,
            missed_scans: alone.iter().flat_map(|alone| alone.missed_scans(&subject.assembly)).collect(),
            by_strategy,
            by_distance: bands(&bench, &inquest)?,
            losses,
            alone,
            replay_problem: lost.as_ref().err().map(Error::to_string),
            lost_round: lost.ok().flatten().map(loss),
            performance: bench.new,
        })
    }

    /// A claim means the score that `test` would play, which `bench` may be already.
    fn failed_scores(&self, bench: &Bench, files: &dyn Files, control: &JobControl<'_>) -> Vec<Broken> {
        let (stage, warriors) = (&self.stage, |benchmark: &Self| {
            Vec::from_iter(benchmark.lineup.entrants.iter().map(|it| it.warrior.clone()))
        });
        let mut judge = expect::Judge::new(|against| {
            let meant = referee::benchmark(stage.first.file.clone(), &stage.config, stage.options(), against, files)?;
            let is_this = meant.terms == self.terms && warriors(&meant) == warriors(self);
            if is_this { referee::scored(self, bench) } else { referee::play(&meant, &control.quietly()) }
        });
        let failed = |(line, span, bound): (_, Span, expect::Bound)| {
            let (mut message, claim) = (judge.verdict(&bound).err()?, quoted(span.of(&stage.first.file.text)));
            message.extend(judge.has_played(&bound).then(|| format!(", but the claim is {claim}")));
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
