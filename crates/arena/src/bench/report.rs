use std::sync::atomic::Ordering;

use corelab_ide::JobControl;
use corelab_redcode::expect::{self, Broken};
use corelab_redcode::matchup::{Loaded, Opening};
use corelab_redcode::profile::{Profile, Strategy};
use corelab_source::Files;
use rayon::prelude::*;
use serde::Serialize;

use super::breakdown::Breakdown;
use super::findings::findings;
use super::losses::Inquest;
use super::{Band, Comparison, Finding, Group, Killers, Losses, Row};
use crate::{Benchmark, Entrant, Error, LeftOut, LostRound, Record, Rounded};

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
    /// Its `;expect` claims that fail when it runs alone.
    pub failed_claims: Vec<Broken>,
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
        let (boot, by_strategy) =
            (alone.as_ref().and_then(|alone| Some(alone.boot?.cycle)), breakdown.groups(bench.is_exact));
        let losses = match depth {
            Depth::Results => Losses::default(),
            Depth::Causes => {
                Inquest { benchmark: self, performance: &bench.new, boot, files }.hold(control.cancelled)?
            }
        };
        let score = |row: &Row| Rounded(row.record.score(terms.points));
        let opponent = |(index, (entrant, row)): (usize, (&Entrant, &Row))| Opponent {
            file: entrant.path.to_string_lossy().into_owned(),
            name: entrant.name.clone(),
            record: row.record,
            score: score(row),
            old_score: bench.comparison.as_ref().map(|comparison| score(&comparison.old.rows[index])),
            interval: row.sample.estimate(1, 0.0, terms.points).exact_if(bench.is_exact).interval(),
            strategies: shown[index].clone(),
            killed_by: losses.killers.get(index).copied().unwrap_or_default(),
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
            strategies: alone.iter().flat_map(|alone| alone.strategies.clone()).collect(),
            findings: findings(&losses.causes, &by_strategy, boot, terms.points),
            dies_alone: alone
                .as_ref()
                .filter(|alone| !alone.alive)
                .map(|alone| format!("With no opponent it {}.", alone.fate())),
            failed_claims: expect::broken(&subject.assembly, &subject.file.path, expect::BRIEF, control.cancelled),
            by_strategy,
            by_distance: breakdown.bands(self, files),
            losses,
            alone,
            replay_problem: lost.as_ref().err().map(Error::to_string),
            lost_round: lost.ok().flatten().map(loss),
        })
    }
}
