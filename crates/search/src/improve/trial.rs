//! Measuring what a search has found, in rounds that had no part in it.

use std::time::Duration;

use corelab_analysis::expect;
use corelab_arena::bench::Concern;
use corelab_arena::{Random, Rounded, Terms};
use corelab_base::Order;
use rayon::prelude::*;

use super::effect::{Alone, gains_by_kind};
use super::title::title;
use super::{Change, Figure, Improvement, LineEdit, Version};
use crate::confirm::Comparison;
use crate::draft::ChangeId;
use crate::guard::Guard;
use crate::job::Until;
use crate::opponents::Split;
use crate::sparring::Sparring;
use crate::{Error, Job};

/// For a version, against all opponents together. The interval of a gain is then about 1.5 points each way.
const MOST_ROUNDS: usize = 30_000;

pub(super) struct Trial<'a> {
    pub job: &'a Job<'a>,
    pub guard: &'a Guard<'a>,
    pub split: &'a Split,
    pub sparring: &'a Sparring<'a>,
    pub until: Until<'a>,
    pub started: Duration,
}

impl<'a> Trial<'a> {
    /// With `is_wanted`, the changes are given even if they gain nothing.
    pub fn report(&self, original: &Version, best: &Version, is_wanted: bool) -> Result<Improvement, Error> {
        let (job, until) = (self.job, self.until.share(0.93));
        let (best, shares) = &self.without_losers(original, best.clone(), until)?;
        let ids = best.draft.changes();
        let is_changed = best.warrior() != original.warrior();
        let versions = if is_changed { vec![original, best] } else { vec![original] };
        let rounds = if is_changed { MOST_ROUNDS } else { MOST_ROUNDS / 4 };
        let whole = self.compare(&versions, rounds, until.share(0.9))?;
        let (old_score, gain) = (Rounded(whole.score(0).value), is_changed.then(|| whole.gain(1, 0)));
        let confirmed = gain.is_some_and(|gain| gain.low > 0.0);
        let mut report = Improvement {
            file: job.benchmark.stage.first.file.path.to_string_lossy().into_owned(),
            hill: job.assembly().hill().name.to_owned(),
            objective: job.objective,
            old_score,
            score: old_score,
            gain: Rounded(0.0),
            interval: [Rounded(0.0); 2],
            confirmed,
            unconfirmed: gain.filter(|_| !confirmed).map(Figure::from),
            edits: Vec::new(),
            changes: Vec::new(),
            source: job.benchmark.stage.first.file.text.clone(),
            tried: 0,
            opponents: whole.opponents.len(),
            rounds: whole.rounds(),
            opponents_were_unseen: self.split.are_apart,
            interrupted: false,
            written: false,
        };
        let Some(gain) = gain.filter(|_| confirmed || is_wanted) else { return Ok(report) };
        (report.score, report.gain, report.interval) =
            (Rounded(whole.score(1).value), Rounded(gain.value), gain.interval());
        report.changes = shares.clone().map_or_else(|| self.changes(original, best, Some(whole), until), Ok)?;
        report.source = best.draft.final_text();
        let edit = |(id, hunk)| {
            let change = ids.iter().position(|other| *other == id)?;
            Some(LineEdit { hunk, gain: report.changes[change].figure.gain, change })
        };
        Ok(Improvement { edits: best.draft.hunks().into_iter().filter_map(edit).collect(), ..report })
    }

    /// With the figures of its changes, if it has several. The search's own opponents may have liked one that these do not.
    fn without_losers(
        &self,
        original: &Version,
        mut best: Version,
        until: Until<'_>,
    ) -> Result<(Version, Option<Vec<Change>>), Error> {
        let mut share = 0.45;
        while let ids @ [_, _, ..] = &best.draft.changes()[..] {
            let changes = self.changes(original, &best, None, until.share(share))?;
            let mut losers = Vec::from_iter(ids.iter().zip(&changes).filter(|(_, change)| change.figure.gain.0 <= 0.0));
            losers.order_by(|one, other| one.1.figure.gain.0.total_cmp(&other.1.figure.gain.0));
            let smaller = losers.iter().find_map(|(id, _)| {
                let version = Version::new(best.draft.keeping(|other| other != **id), self.guard)?;
                self.guard.broken_in_full(&version.assembly, &until.control).is_none().then_some(version)
            });
            let Some(smaller) = smaller else { return Ok((best, Some(changes))) };
            (best, share) = (smaller.without_false_new_claims(self.job, self.guard), 0.3);
        }
        Ok((best, None))
    }

    fn compare(&self, versions: &[&Version], rounds: usize, until: Until<'_>) -> Result<Comparison<'a>, Error> {
        let (terms, judges) = (self.job.terms(), &self.split.judges);
        let mut random = Random::from_numbers([terms.placements.number().into(), versions.len() as u64, rounds as u64]);
        let each = (rounds / judges.len().max(1)).clamp(2, terms.settings.placements() as usize) as u32;
        let has_pspace = versions.iter().any(|version| corelab_arena::reads_pspace(version.warrior()));
        let rounds = if terms.permutes || has_pspace { terms.rounds } else { each };
        let terms = Terms { rounds, matches: terms.matches.min(if self.split.are_apart { 2 } else { 16 }), ..terms }
            .drawn_again(&mut random);
        let warriors = Vec::from_iter(versions.iter().map(|version| version.warrior()));
        Comparison::play(
            &warriors,
            (judges, terms, self.job.objective),
            (until, self.sparring.rounds_in(until.left())),
            &|_, _| until.report(self.started),
        )
    }

    /// `whole` is the comparison of the two, which is enough for one change.
    fn changes(
        &self,
        original: &Version,
        best: &Version,
        whole: Option<Comparison<'a>>,
        until: Until<'_>,
    ) -> Result<Vec<Change>, Error> {
        let (ids, cancelled) = (best.draft.changes(), until.control.cancelled);
        let keeping = |is_kept: &dyn Fn(ChangeId) -> bool| Version::new(best.draft.keeping(is_kept), self.guard);
        let is_sound = |version: &Version| {
            self.guard.broken_claim(&version.assembly, expect::BRIEF, cancelled).is_none()
                && version.false_new_claims(self.job).is_empty()
        };
        let others: Vec<_> = ids
            .par_iter()
            .map(|id| (keeping(&|other| other != *id), keeping(&|other| other == *id).filter(is_sound)))
            .collect();
        // Each change's places among the versions: without it, and alone. One that others cannot do without is worth them all.
        let mut versions = vec![original, best];
        for version in others.iter().flat_map(|(without, alone)| [without, alone]).flatten() {
            versions.extend(versions.iter().all(|other| other.warrior() != version.warrior()).then_some(version));
        }
        let place = |version: &Option<Version>| {
            versions
                .iter()
                .position(|other| version.as_ref().is_some_and(|version| version.warrior() == other.warrior()))
        };
        let places = Vec::from_iter(others.iter().map(|(without, alone)| (place(without).unwrap_or(0), place(alone))));
        let alone: Vec<_> = (0..versions.len())
            .into_par_iter()
            .map(|at| {
                (at == 1 || places.iter().any(|(without, _)| *without == at))
                    .then(|| Alone::new(&versions[at].assembly, cancelled))?
            })
            .collect();
        let kind = |opponent: &corelab_arena::Entrant| {
            opponent.strategies(self.job.terms().settings, cancelled).first().copied()
        };
        let each = whole.map_or_else(|| self.compare(&versions, MOST_ROUNDS / 3, until), Ok)?;
        let kinds: Vec<_> = each.opponents.par_iter().map(kind).collect();
        let change = |(id, &(without, by_itself)): (&ChangeId, &(usize, Option<usize>))| {
            let (mut mends, results) = gains_by_kind(&each, [1, without], &kinds);
            let behaviours = alone[1].as_ref().zip(alone[without].as_ref());
            mends.extend(behaviours.and_then(|(new, old)| new.mended_fault(old)).map(|_| Concern::OwnDoing));
            Change {
                title: title(best, *id),
                effect: Vec::from_iter(behaviours.map(|(new, old)| new.sentence(old)).into_iter().chain(results))
                    .join(" "),
                figure: each.gain(1, without).into(),
                alone: by_itself.map(|at| each.gain(at, 0).into()),
                mends,
            }
        };
        Ok(ids.iter().zip(&places).map(change).collect())
    }
}
