//! Finding the slip behind a missed scan or a failed claim, by trying each change of one word to the lines that ran.

mod changes;
mod claims;
mod scans;
mod usage;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use corelab_base::wording::{clipped, printable};
use corelab_base::{Edit, Fix, Span, apply_edits};
use corelab_ide::Repair;
use corelab_redcode::{Assembly, assemble};

pub use self::changes::{Change, Word, changes, fields, operand};
pub use self::usage::Usage;
use crate::expect::{self, Judged, Judgement};
use crate::profile::{self, Scan, misses_to_warn_of};
use crate::{Gain, Referee, Variant};

/// For the scans, and as many again for the claims: a few tenths of a second.
const STEPS: u64 = 8_000_000;
/// Copying so many cells takes as long as a step.
const CELLS_IN_A_STEP: u64 = 16;
/// So many changes that work play the bundled opponents, for so many rounds.
const MOST_FINALISTS: usize = 6;
const ROUNDS: u32 = 4;
/// A likelier slip goes first, unless another gains so many points more.
const CLEAR_LEAD: f64 = 15.0;

pub(crate) fn repairs(
    assembly: &Assembly,
    path: &Path,
    referee: Option<Referee>,
    cancelled: &AtomicBool,
) -> Vec<Repair> {
    let Some(present) = Health::of(assembly, path, cancelled) else { return Vec::new() };
    let search = || Search { assembly, path, present: &present, referee, steps_left: STEPS, cancelled };
    [search().for_scans(), search().for_claims()].concat()
}

/// What a change must mend some of, and may break none of.
struct Health {
    scans: Vec<Scan>,
    /// The lines that `missed-scan` warns of.
    missing: Vec<usize>,
    claims: Vec<Judged>,
}

impl Health {
    fn of(assembly: &Assembly, path: &Path, cancelled: &AtomicBool) -> Option<Self> {
        let (scans, claims) =
            (profile::scans(assembly, cancelled)?, expect::judge(assembly, path, &|_| true, expect::BRIEF, cancelled)?);
        let missing = misses_to_warn_of(&scans, assembly).0.iter().map(|scan| scan.line).collect();
        Some(Self { scans, missing, claims })
    }

    fn passes(&self, line: usize) -> bool {
        self.claims.iter().any(|judged| judged.line == line && matches!(judged.outcome, Judgement::Passed(_)))
    }

    fn attacks(&self) -> usize {
        self.scans.iter().filter(|scan| scan.attacked).count()
    }

    fn is_no_worse_than(&self, old: &Self) -> bool {
        self.missing.iter().all(|line| old.missing.contains(line))
            && self.attacks() >= old.attacks()
            && old.claims.iter().all(|judged| !old.passes(judged.line) || self.passes(judged.line))
    }
}

struct Search<'a> {
    assembly: &'a Assembly,
    path: &'a Path,
    present: &'a Health,
    referee: Option<Referee>,
    steps_left: u64,
    cancelled: &'a AtomicBool,
}

impl Search<'_> {
    /// Pays for so many runs of so many steps each, and says whether the search may go on.
    fn spend(&mut self, runs: u64, steps: u64) -> bool {
        let cost = runs * (steps + u64::from(self.assembly.core_size()) / CELLS_IN_A_STEP);
        self.steps_left = self.steps_left.saturating_sub(cost);
        self.steps_left > 0 && !self.cancelled.load(Ordering::Relaxed)
    }

    /// The text with the change, unless that has errors or breaks something that worked.
    fn try_in_full(&mut self, change: &Change) -> Option<(Assembly, Health)> {
        let changed =
            assemble(&apply_edits(&self.assembly.text, std::slice::from_ref(&change.edit)), &self.assembly.options);
        let is_on_the_hill = changed.hill() == self.assembly.hill() && changed.warrior().is_some();
        let health = is_on_the_hill.then(|| Health::of(&changed, self.path, self.cancelled))??;
        let steps = health.claims.iter().map(|judged| judged.executed.iter().sum::<u64>()).max().unwrap_or(0);
        self.spend(1, 3 * steps + changed.expansion.work() as u64);
        health.is_no_worse_than(self.present).then_some((changed, health))
    }

    /// The one to offer, of changes that work, which come with the likeliest first. None that clearly loses points is.
    fn best(&self, mut finalists: Vec<(Change, Assembly, Health)>) -> Option<(Change, Health)> {
        let variants =
            finalists.iter().map(|(_, changed, _)| Variant { warrior: &changed.image.warrior, prelude: &|_| () });
        let variants = Vec::from_iter(variants);
        let referee = self.referee.filter(|_| !variants.is_empty());
        let gains = referee.and_then(|referee| (referee.gains)(self.assembly, &variants, ROUNDS, self.cancelled));
        let place = gains.map_or(Some(0), |gains| {
            let is_harmless = |gain: &Gain| gain.value >= 0.0 || gain.high >= 0.0 && gain.low > -CLEAR_LEAD;
            let most = gains.iter().map(|gain| gain.value).fold(f64::MIN, f64::max);
            gains.iter().position(|gain| is_harmless(gain) && gain.value + CLEAR_LEAD >= most)
        })?;
        finalists.drain(..).nth(place).map(|(change, _, health)| (change, health))
    }

    /// `effect` ends the sentence that offers it, for the diagnostic with this code and span.
    fn repair(&self, code: &str, span: Span, Change { edit, .. }: &Change, effect: &str) -> Repair {
        let (text, line) = (&self.assembly.text, self.assembly.lines.line_of(edit.span.start));
        let whole = self.assembly.lines.span(line);
        let within = Edit::replace(Span::new(edit.span.start - whole.start, edit.span.end - whole.start), &*edit.text);
        let new = apply_edits(whole.of(text), &[within]);
        let new = Vec::from_iter(new.split(';').next().unwrap_or_default().split_whitespace()).join(" ");
        let (new, line) = (printable(&clipped(&new, 60)), line + 1);
        Repair {
            code: code.to_owned(),
            span,
            help: format!("with `{new}` on line {line}, {effect}"),
            fix: Fix::suggestion(format!("Change line {line} to `{new}`"), vec![edit.clone()]),
        }
    }
}
