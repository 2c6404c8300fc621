mod memo;
#[cfg(feature = "parallel")]
mod parallel;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use self::memo::Memo;
use crate::fast::{Engine, Footprints, ObservedEngine, Profile};
use crate::placement::Placer;
use crate::pspace::PSpaces;
use crate::{Activity, Match, Observer, Outcome, Round};

/// A match under way: an endless iterator that plays a round for each item.
pub struct Rounds<'a> {
    game: &'a Match,
    placer: Placer,
    addresses: Vec<u32>,
    table: Table<'a>,
    footprints: Option<Footprints>,
}

/// What all threads of a match learn together.
struct Experience {
    /// Found at the first round on the fast engine.
    profile: OnceLock<Arc<Profile>>,
    memo: Memo,
}

/// What one thread needs to play rounds.
struct Table<'a> {
    game: &'a Match,
    pspaces: PSpaces,
    experience: Arc<Experience>,
    abandoned: &'a AtomicBool,
    /// Made at the first round. The inner `None` is for settings that only the plain engine can play.
    engine: Option<Option<Engine>>,
    observed_engine: Option<Option<ObservedEngine>>,
}

impl<'a> Table<'a> {
    fn new(game: &'a Match, experience: Arc<Experience>, abandoned: &'a AtomicBool) -> Self {
        let pspaces = PSpaces::new(game.settings(), game.warriors());
        Self { game, pspaces, experience, abandoned, engine: None, observed_engine: None }
    }

    fn load(&self, addresses: &[u32], first: usize) -> Round {
        Round::new(*self.game.settings(), self.game.warriors(), addresses, first, self.pspaces.clone())
    }

    fn play(&mut self, addresses: &[u32], first: usize) -> Outcome {
        if let Some(outcome) = self.experience.memo.get(addresses, first) {
            self.pspaces.record(outcome, self.game.settings().core_size);
            return outcome;
        }
        let outcome = self.play_afresh(addresses, first);
        if !self.abandoned.load(Ordering::Relaxed) {
            self.experience.memo.set(addresses, first, outcome);
        }
        outcome
    }

    fn play_afresh(&mut self, addresses: &[u32], first: usize) -> Outcome {
        let profile = self.experience.profile.get_or_init(|| Profile::of(self.game));
        let Some(engine) = self.engine.get_or_insert_with(|| Engine::new(self.game, profile)) else {
            return self.observe(addresses, first, &mut ()).outcome();
        };
        let outcome = engine.play_until(addresses, first, &mut self.pspaces, self.abandoned);
        self.pspaces.record(outcome, self.game.settings().core_size);
        outcome
    }

    fn play_observed(&mut self, addresses: &[u32], first: usize, observer: &mut impl Observer) -> Outcome {
        let Some(engine) = self.observed_engine.get_or_insert_with(|| ObservedEngine::new(self.game)) else {
            return self.observe(addresses, first, observer).outcome();
        };
        let outcome = engine.play(addresses, first, &mut self.pspaces, observer, self.abandoned);
        self.pspaces.record(outcome, self.game.settings().core_size);
        outcome
    }

    fn observe(&mut self, addresses: &[u32], first: usize, observer: &mut impl Observer) -> Round {
        let mut round = self.load(addresses, first);
        while round.step(observer) && !self.abandoned.load(Ordering::Relaxed) {}
        let outcome = round.outcome();
        self.pspaces.clone_from(round.pspaces());
        self.pspaces.record(outcome, self.game.settings().core_size);
        round
    }
}

impl<'a> Rounds<'a> {
    pub(crate) fn new(game: &'a Match, placer: Placer) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            game,
            placer,
            addresses: vec![0; game.warriors().len()],
            table: Table::new(game, Arc::new(Experience { profile: OnceLock::new(), memo: Memo::new(game) }), &NEVER),
            footprints: None,
        }
    }

    /// Once the flag is set, each round ends at once, with an outcome that must be thrown away.
    #[doc(hidden)]
    pub fn abandoned_by(mut self, flag: &'a AtomicBool) -> Self {
        self.table.abandoned = flag;
        self
    }

    /// The next round before its first step. Stepping it does not affect the match.
    pub fn upcoming(&self) -> Round {
        let mut addresses = self.addresses.clone();
        let first = self.placer.clone().place(&mut addresses);
        self.table.load(&addresses, first)
    }

    /// Plays the next round on the plain engine, which is several times slower, and returns its last state.
    pub fn observe(&mut self, observer: &mut impl Observer) -> Round {
        let first = self.placer.place(&mut self.addresses);
        self.table.observe(&self.addresses, first, observer)
    }

    /// As [`Self::observe`], at a fraction of the cost and with no last state. Each type of observer adds seconds to an
    /// optimised build.
    #[doc(hidden)]
    pub fn play_observed(&mut self, observer: &mut impl Observer) -> Outcome {
        let first = self.placer.place(&mut self.addresses);
        self.table.play_observed(&self.addresses, first, observer)
    }

    /// Plays the next round, and adds to each warrior's total what an [`ActivityCounter`](crate::ActivityCounter) would.
    #[doc(hidden)]
    pub fn play_counted(&mut self, totals: &mut [Activity]) -> Outcome {
        let mut footprints = self.footprints.take().unwrap_or_else(|| Footprints::new(self.game));
        let outcome = self.play_observed(&mut footprints);
        totals.iter_mut().zip(footprints.take()).for_each(|(total, activity)| *total += activity);
        self.footprints = Some(footprints);
        outcome
    }

    /// Where the warriors of the next round are loaded.
    #[doc(hidden)]
    pub fn upcoming_addresses(&self) -> Vec<u32> {
        let mut addresses = self.addresses.clone();
        self.placer.clone().place(&mut addresses);
        addresses
    }

    /// Moves on by so many rounds, playing only those that P-space depends on.
    pub fn pass_over(&mut self, rounds: u64) {
        let uses_pspace = self.game.uses_pspace();
        for remaining in (0..rounds).rev() {
            let first = self.placer.place(&mut self.addresses);
            // The last round's result is in P-space whatever the warriors hold.
            if uses_pspace || remaining == 0 {
                self.table.play(&self.addresses, first);
            }
        }
    }

    /// The next so many outcomes, played on rayon's current pool unless a warrior holds `LDP` or the `parallel` feature
    /// is off.
    pub fn play_parallel(&mut self, rounds: usize) -> Vec<Outcome> {
        #[cfg(feature = "parallel")]
        if let Some(outcomes) = self.spread_over_threads(rounds) {
            return outcomes;
        }
        self.take(rounds).collect()
    }

    /// For tests and fuzzers: plays the next round on the plain engine, and on each kind of fast one with and without
    /// its shortcuts. The error says where outcome, core or P-space differ.
    #[doc(hidden)]
    pub fn cross_check(&mut self) -> Result<Outcome, String> {
        let first = self.placer.place(&mut self.addresses);
        let before = self.table.pspaces.clone();
        let round = self.table.observe(&self.addresses, first, &mut ());
        let expected = round.outcome();
        for (name, mut engine) in Engine::of_every_kind(self.game) {
            let check = |engine: &mut Engine| {
                let mut pspaces = before.clone();
                match engine.play(&self.addresses, first, &mut pspaces) {
                    outcome if outcome != expected => Err(format!("{name} has {outcome:?}, not {expected:?}")),
                    _ if pspaces != *round.pspaces() => Err(format!("{name} has another P-space")),
                    _ if !engine.has_its_margin() => Err(format!("{name} wrote past the end of core")),
                    _ => Ok(()),
                }
            };
            check(&mut engine)?;
            engine = engine.without_shortcuts();
            check(&mut engine)?;
            if let Some(address) = engine.differs_from(round.core()) {
                return Err(format!("{name} has another instruction at {address}"));
            }
        }
        Ok(expected)
    }
}

impl Iterator for Rounds<'_> {
    type Item = Outcome;

    fn next(&mut self) -> Option<Outcome> {
        let first = self.placer.place(&mut self.addresses);
        Some(self.table.play(&self.addresses, first))
    }
}

impl fmt::Debug for Rounds<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Rounds").field("game", self.game).finish_non_exhaustive()
    }
}
