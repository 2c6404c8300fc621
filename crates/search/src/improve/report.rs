//! What a search has found, measured in rounds that had no part in it.

use std::time::Duration;

use corelab_analysis::expect;
use corelab_arena::bench::Concern;
use corelab_arena::{Estimate, Random, Rounded, Terms};
use corelab_base::wording::{clipped, counted, listed, printable, with_commas};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Version;
use super::effect::{Alone, gains_by_kind};
use crate::confirm::Comparison;
use crate::draft::{ChangeId, Hunk};
use crate::guard::Guard;
use crate::job::Until;
use crate::opponents::Split;
use crate::sparring::Sparring;
use crate::{Error, Job, Objective};

/// For a version, against all opponents together. The interval of a gain is then about 1.5 points each way.
const MOST_ROUNDS: usize = 30_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Improvement {
    pub file: String,
    pub hill: String,
    pub objective: Objective,
    pub old_score: Rounded,
    /// That of `source`.
    pub score: Rounded,
    pub gain: Rounded,
    pub interval: [Rounded; 2],
    pub confirmed: bool,
    /// The gain of the best that it found, where that was not confirmed.
    pub unconfirmed: Option<Figure>,
    pub edits: Vec<LineEdit>,
    pub changes: Vec<Change>,
    pub source: String,
    /// How many candidates played.
    pub tried: usize,
    /// Those that the figures are from, and the rounds against each.
    pub opponents: usize,
    pub rounds: u32,
    /// The search met none of them.
    pub opponents_were_unseen: bool,
    pub interrupted: bool,
    /// Whether the host has put `source` in the file.
    pub written: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct Figure {
    pub gain: Rounded,
    pub interval: [Rounded; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LineEdit {
    #[serde(flatten)]
    pub hunk: Hunk,
    /// That of its change.
    pub gain: Rounded,
    /// Its place among the changes.
    pub change: usize,
}

/// Edits that only work together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub title: String,
    /// A sentence or two on what it changes in the warrior's behaviour.
    pub effect: String,
    /// What undoing it alone would cost.
    #[serde(flatten)]
    pub figure: Figure,
    /// What it gains with no other change. `None` if it gives errors then, or breaks a claim.
    pub alone: Option<Figure>,
    /// The findings of a report that it helps with.
    pub mends: Vec<Concern>,
}

impl From<Estimate> for Figure {
    fn from(estimate: Estimate) -> Self {
        Self { gain: Rounded(estimate.value), interval: estimate.interval() }
    }
}

impl Figure {
    pub fn may_be_luck(self) -> bool {
        self.interval[0].0 <= 0.0 && self.interval[1].0 >= 0.0 && self.interval[0] != self.interval[1]
    }
}

impl Change {
    /// What to know before taking it alone, where there are so many changes.
    pub fn caveat(&self, changes: usize) -> Option<String> {
        let luck = self.figure.may_be_luck().then(|| "Its own share of the gain may be luck.".to_owned());
        match self.alone.filter(|_| changes > 1) {
            _ if changes == 1 => None,
            None => Some("It only works together with the other changes.".to_owned()),
            Some(alone) if alone.interval[1].0 < self.figure.gain.0 / 2.0 => {
                Some(format!("It needs the other changes: alone, it gives {:+.1}.", alone.gain))
            }
            Some(_) => luck,
        }
    }
}

impl Improvement {
    /// What it found, in a sentence.
    pub fn verdict(&self) -> String {
        let Self { old_score, score, gain, interval: [low, high], .. } = self;
        let (measure, tried) = (self.objective.measure(), counted(with_commas(self.tried as u64), "edit"));
        match (self.changes.len(), self.unconfirmed) {
            (0, None) => format!("It tried {tried}, and found none that raises {measure}, which is {old_score:.1}."),
            (0, Some(Figure { gain, .. })) => {
                format!(
                    "It tried {tried}, and found no sure gain. Its best changed {measure} by {gain:+.1} from {old_score:.1}, which may be luck."
                )
            }
            (count, _) => {
                let margin =
                    if low == high { "exact".to_owned() } else { format!("95% interval {low:+.1} to {high:+.1}") };
                format!(
                    "With {}, {measure} goes from {old_score:.1} to {score:.1}: {gain:+.1} ({margin}).",
                    counted(count, "change")
                )
            }
        }
    }

    /// The same in a few words, for a status line.
    pub fn headline(&self) -> String {
        match self.changes.len() {
            0 => format!("The search found no sure gain in {}.", counted(with_commas(self.tried as u64), "edit")),
            count => format!("Found {}, for {:+.1} points.", counted(count, "change"), self.gain),
        }
    }

    /// Where the figures come from, in a sentence.
    pub fn basis(&self) -> String {
        let (rounds, hill) = (counted(with_commas(self.rounds.into()), "round"), &self.hill);
        let whom =
            if self.opponents == 1 { "1 opponent".to_owned() } else { format!("each of {} opponents", self.opponents) };
        match self.opponents_were_unseen {
            true => format!("That is from {rounds} on hill {hill} against {whom} that the search never met."),
            false => format!(
                "That is from {rounds} on hill {hill} against {whom} that the search played too. It may not hold against others."
            ),
        }
    }
}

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
        let (job, ids) = (self.job, best.draft.changes());
        let until = self.until.share(0.93);
        let is_changed = best.warrior() != original.warrior();
        let versions = if is_changed { vec![original, best] } else { vec![original] };
        let whole = self.compare(
            &versions,
            if is_changed { MOST_ROUNDS } else { MOST_ROUNDS / 4 },
            until.share(if ids.len() > 1 { 0.55 } else { 0.95 }),
        )?;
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
        (report.changes, report.source) = (self.changes(original, best, whole, until)?, best.draft.final_text());
        let edit = |(id, hunk)| {
            let change = ids.iter().position(|other| *other == id)?;
            Some(LineEdit { hunk, gain: report.changes[change].figure.gain, change })
        };
        Ok(Improvement { edits: best.draft.hunks().into_iter().filter_map(edit).collect(), ..report })
    }

    fn compare(&self, versions: &[&Version], rounds: usize, until: Until<'_>) -> Result<Comparison<'a>, Error> {
        let (terms, judges) = (self.job.terms(), &self.split.judges);
        let mut random = Random::from_numbers([terms.placements.number().into(), versions.len() as u64]);
        let each = (rounds / judges.len()).clamp(2, terms.settings.placements() as usize) as u32;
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

    fn changes(
        &self,
        original: &Version,
        best: &Version,
        whole: Comparison<'a>,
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
        let kinds: Vec<_> = whole.opponents.par_iter().map(kind).collect();
        let each = if versions.len() > 2 { self.compare(&versions, MOST_ROUNDS / 3, until)? } else { whole };
        let change = |(id, &(without, by_itself)): (&ChangeId, &(usize, Option<usize>))| {
            let (mut mends, results) =
                gains_by_kind(&each, [1, without], &kinds[..kinds.len().min(each.opponents.len())]);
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

fn title(best: &Version, change: ChangeId) -> String {
    let (parts, hunks) = (best.draft.parts_of(change), best.draft.hunks());
    let hunks = Vec::from_iter(hunks.iter().filter(|(of, _)| *of == change).map(|(_, hunk)| hunk));
    let code = |text: &str| -> Vec<Vec<String>> {
        let words = |line: &str| {
            line.split(';')
                .next()
                .unwrap_or_default()
                .split([' ', '\t', ','])
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect()
        };
        text.lines().map(words).collect()
    };
    let shown = |words: &[String]| format!("`{}`", printable(&clipped(&words.join(" "), 30)));
    let has_an_opcode = |line: &Vec<String>| {
        line.iter().any(|word| corelab_mars::Opcode::from_name(word.split('.').next().unwrap_or_default()).is_some())
    };
    let growth = |hunk: &Hunk| {
        code(&hunk.new)
            .iter()
            .filter(|line| has_an_opcode(line))
            .count()
            .cmp(&code(&hunk.old).iter().filter(|line| has_an_opcode(line)).count())
    };
    let main = hunks.iter().find(|hunk| growth(hunk).is_ne()).unwrap_or(&hunks[0]);
    let (old, new, line) = (code(&main.old), code(&main.new), main.line);
    let changed: usize = hunks.iter().map(|hunk| hunk.old.lines().count()).sum();
    match (&old[..], &new[..]) {
        _ if !parts.is_empty() => format!("Add {}", listed(parts)),
        _ if growth(main).is_gt() => format!("Add a line near line {line}"),
        _ if growth(main).is_lt() && old.len() == 1 => format!("Take out line {line}"),
        _ if growth(main).is_lt() => format!("Take out a line near line {line}"),
        ([one, two], [first, second])
            if one.last() == second.last() && two.last() == first.last() && one.last() != two.last() =>
        {
            format!("Swap lines {line} and {}", line + 1)
        }
        ([old], [new]) if changed == 1 => {
            let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            let end =
                old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
            format!(
                "Change {} to {} on line {line}",
                shown(&old[start..old.len() - end]),
                shown(&new[start..new.len() - end])
            )
        }
        _ => format!(
            "Change lines {}",
            listed(hunks.iter().flat_map(|hunk| hunk.line..hunk.line + hunk.old.lines().count()))
        ),
    }
}
