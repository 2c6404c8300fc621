//! The figures that a search reports. They come from rounds that had no part in it.

use std::sync::atomic::{AtomicBool, Ordering};

use corelab_arena::bench::{Performance, side_by_side};
use corelab_arena::{Entrant, Estimate, Terms, reads_pspace};
use corelab_base::JobControl;
use corelab_mars::Warrior;

use crate::job::Until;
use crate::{Error, Objective};

/// Some versions of a warrior, played on the same placements.
pub(crate) struct Comparison<'a> {
    objective: Objective,
    pub opponents: &'a [Entrant],
    /// In the order of the versions.
    pub performances: Vec<Performance>,
}

impl<'a> Comparison<'a> {
    /// It plays the rounds of `terms`, or as many as there is time for, which is about `affordable`. If those are too few to
    /// go round, it plays the first opponents only. `on_wave` gets the share that is done.
    pub fn play(
        versions: &[&Warrior],
        (opponents, terms, objective): (&'a [Entrant], Terms, Objective),
        (until, affordable): (Until<'_>, usize),
        on_wave: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Self, Error> {
        let fewest_rounds = if reads_pspace(versions[0]) { 16 * terms.matches as usize } else { 4 };
        let most = if objective == Objective::Worst { usize::MAX } else { affordable / versions.len() / fewest_rounds };
        let (opponents, is_over) = (&opponents[..opponents.len().min(most.max(1))], AtomicBool::new(false));
        let progress = |done, all| {
            on_wave(done, all);
            is_over.store(until.is_over(), Ordering::Relaxed);
        };
        let performances =
            side_by_side(versions, opponents, &terms, &JobControl { cancelled: &is_over, progress: &progress })?;
        Ok(Self { objective, opponents, performances })
    }

    /// Against each opponent.
    pub fn rounds(&self) -> u32 {
        self.performances[0].rounds()[0]
    }

    pub fn score(&self, version: usize) -> Estimate {
        let performance = &self.performances[version];
        let lowest = |one: Estimate, other: Estimate| Estimate {
            value: one.value.min(other.value),
            low: one.low.min(other.low),
            high: one.high.min(other.high),
        };
        let each = (0..self.opponents.len()).map(|opponent| performance.score_against(&[opponent]));
        each.filter(|_| self.objective == Objective::Worst).reduce(lowest).unwrap_or_else(|| performance.score())
    }

    /// Of one version over another.
    pub fn gain(&self, new: usize, old: usize) -> Estimate {
        if self.objective != Objective::Worst {
            return self.performances[new].lead_over(&self.performances[old]);
        }
        // Their hardest opponents may differ, so their rounds cannot be paired.
        let (new, old) = (self.score(new), self.score(old));
        let (value, below, above) = (
            new.value - old.value,
            (new.value - new.low).hypot(old.high - old.value),
            (new.high - new.value).hypot(old.value - old.low),
        );
        Estimate { value, low: value - below, high: value + above }
    }
}
