//! The cause of a loss, by experiment: the round is played again with the opponents stopped at some step. If the warrior
//! dies as early when they never move, the loss is its own doing. Otherwise the decisive blow is an instruction of
//! theirs after which it is doomed, and before which it is not.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;

use corelab_base::Order;
use corelab_debug::MAX_STEPS;
use corelab_mars::lineage::Stamp;
use corelab_mars::{Instruction, Lookahead, Round};

use super::{Account, Death, Hit, Scene, Stun};

/// How a warrior's round went, and why.
pub struct Verdict {
    pub account: Account,
    pub end: Round,
    /// `None` unless it died.
    pub cause: Option<Cause>,
    /// The step and the cell of each.
    pub telling_self_hits: BTreeSet<(u32, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// With the cycle of its death against opponents that never move.
    Own(u64),
    Opponent(Blow),
}

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub by: Stamp,
    /// The warrior's own count at that moment.
    pub cycle: u32,
    /// `None` if it wrote only to P-space.
    pub change: Option<Change>,
    /// The cycle of its death against opponents that never move, which comes later.
    pub dies_unaided: Option<u64>,
}

/// Of the cells that a blow changed, the one that doomed the warrior.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub cell: u32,
    pub before: Instruction,
    pub after: Instruction,
    /// The warrior's instruction that it held.
    pub index: Option<usize>,
}

impl Verdict {
    pub fn loss(&self) -> Option<(Death, Cause)> {
        self.account.death.zip(self.cause)
    }

    /// Nothing that came after the decisive blow mattered, and nothing at all if the loss was its own doing.
    fn last_step_that_mattered(&self) -> Option<u32> {
        match self.cause {
            None => Some(u32::MAX),
            Some(Cause::Opponent(blow)) => Some(blow.by.step),
            Some(Cause::Own(_)) => None,
        }
    }

    pub fn first_hit(&self) -> Option<Hit> {
        self.account.hits.first(self.last_step_that_mattered()?)
    }

    pub fn stun(&self) -> Option<Stun> {
        self.account.stun.filter(|stun| Some(stun.by.step) <= self.last_step_that_mattered())
    }
}

impl Scene<'_> {
    /// The round is followed for at most so many steps.
    pub fn verdict(&self, subject: usize, most_steps: u64) -> Verdict {
        let (account, end) = self.account_until(subject, most_steps);
        let cause = account.death.map(|death| self.cause(subject, death, &account));
        let telling = account.hits.self_hits.iter().filter(|hit| account.is_telling(hit));
        Verdict { telling_self_hits: telling.map(|hit| (hit.by.step, hit.cell)).collect(), account, end, cause }
    }

    /// The cycle at which the warrior dies if the others stop after so many steps.
    pub fn death_if_stopped(&self, subject: usize, step: u64, last_cycle: u64) -> Option<u64> {
        let mut round = self.first_state(&mut ());
        self.play(&mut round, &mut (), step);
        self.leave_alone(&mut round, subject, last_cycle);
        while !self.cancelled.load(Ordering::Relaxed) && round.step(&mut ()) {}
        (!round.is_alive(subject)).then(|| round.cycles(subject))
    }

    /// The first step after the blow in which the warrior runs or reads the changed cell, and whether it runs it.
    /// `None` if the cell changes again first. With `alone_until`, the others stop after the blow, and it runs to that cycle.
    pub fn first_use(&self, subject: usize, blow: &Blow, alone_until: Option<u64>) -> Option<(Stamp, bool)> {
        let (Change { cell, after, .. }, mut step) = (blow.change?, u64::from(blow.by.step) + 1);
        let (mut account, mut round) = self.account_until(subject, step);
        if let Some(last_cycle) = alone_until {
            // Values that are set later are due at steps of the real round.
            if self.patches.last().is_some_and(|patch| patch.step > step) {
                return None;
            }
            round.stop_all_but(subject, last_cycle);
        }
        while round.cell(cell) == after && round.is_alive(subject) && round.steps() == step {
            step += 1;
            self.play(&mut round, &mut account, step);
            if let Some(used) = account.has_just_used(cell) {
                return Some(used);
            }
        }
        None
    }

    /// A hill may allow billions of cycles, and nobody waits for those.
    pub fn horizon(&self, death: &Death) -> u64 {
        u64::from(self.start.settings().cycles).min(MAX_STEPS).max(death.at.cycle.into())
    }

    fn cause(&self, subject: usize, death: Death, account: &Account) -> Cause {
        let (died, horizon) = (u64::from(death.at.cycle), self.horizon(&death));
        if self.lengths.len() == 1 {
            return Cause::Own(died);
        }
        let mut search = Search {
            scene: self,
            subject,
            lookahead: Lookahead::new(self.start, self.cancelled),
            last_cycle: horizon,
            safe: self.first_state(&mut ()),
            doomed: u64::from(death.at.step) + 1,
        };
        let start = search.safe.clone();
        let dies_unaided = search.is_doomed(&start).then(|| self.death_if_stopped(subject, 0, horizon)).flatten();
        match dies_unaided {
            Some(cycle) if cycle <= died => return Cause::Own(cycle),
            Some(cycle) => search.last_cycle = cycle - 1,
            None => {}
        }
        // A warrior can be doomed and saved again, so there may be several answers. One that is a hit explains most,
        // and the hits are few.
        let stops: Vec<_> = account.hits.felt.iter().map(|(step, _)| u64::from(*step) + 1).collect();
        search.bisect(|stop| stops[stop], stops.len());
        search.try_stopping_at(search.doomed - 1);
        let first = search.safe.steps() + 1;
        search.bisect(|stop| first + stop as u64, (search.doomed - first) as usize);
        Cause::Opponent(search.blow(dies_unaided))
    }
}

struct Search<'a> {
    scene: &'a Scene<'a>,
    subject: usize,
    lookahead: Lookahead<'a>,
    /// To be doomed is to die by then.
    last_cycle: u64,
    /// A moment at which it is not doomed, and the step of a later one at which it is.
    safe: Round,
    doomed: u64,
}

impl Search<'_> {
    fn is_doomed(&mut self, round: &Round) -> bool {
        if self.scene.patches.last().is_none_or(|patch| patch.step <= round.steps()) {
            return !self.lookahead.survives_alone(round, self.subject, self.last_cycle);
        }
        let mut round = round.clone();
        self.scene.leave_alone(&mut round, self.subject, self.last_cycle);
        !self.lookahead.survives_alone(&round, self.subject, self.last_cycle)
    }

    /// Narrows the search, and says whether the answer lies at this step or before it.
    fn try_stopping_at(&mut self, step: u64) -> bool {
        if (self.safe.steps() + 1..self.doomed).contains(&step) {
            let mut round = self.safe.clone();
            self.scene.play(&mut round, &mut (), step);
            if self.is_doomed(&round) { self.doomed = step } else { self.safe = round }
        }
        step >= self.doomed
    }

    /// Among so many steps, in rising order.
    fn bisect(&mut self, step_of: impl Fn(usize) -> u64, count: usize) {
        let (mut low, mut high) = (0, count);
        while low < high {
            let middle = low.midpoint(high);
            if self.try_stopping_at(step_of(middle)) { high = middle } else { low = middle + 1 }
        }
    }

    /// The step from `safe` to `doomed`.
    fn blow(mut self, dies_unaided: Option<u64>) -> Blow {
        let (account, after) = self.scene.account_until(self.subject, self.doomed);
        let cells = (0..).zip(self.safe.core().iter().zip(after.core())).filter(|(_, (before, after))| before != after);
        let mut changes: Vec<_> = cells
            .map(|(cell, (&before, &after))| Change { cell, before, after, index: account.hits.held(cell) })
            .collect();
        changes.order_by_key(|change| change.index.is_none());
        // An instruction can change three cells. It is the one without which the warrior would be safe.
        let is_needed = |change: &&Change| {
            let mut spared = after.clone();
            spared.set_cell(change.cell, change.before);
            changes.len() == 1 || !self.is_doomed(&spared)
        };
        let change = changes.iter().find(is_needed).or(changes.first()).copied();
        Blow { by: account.lineage.running().0, cycle: after.cycles(self.subject) as u32, change, dies_unaided }
    }
}
