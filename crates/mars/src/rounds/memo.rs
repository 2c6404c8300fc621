//! A duel without P-space ends the same way whenever a placement comes again, and a small core has few.

use std::sync::atomic::{AtomicU8, Ordering};

use crate::{Match, Outcome};

/// In a larger core, placements seldom come again.
const MOST_ENTRIES: usize = 1 << 14;
const UNPLAYED: u8 = 0;

/// The survivors, by the second warrior's address and who moves first. Empty for a match that it cannot help.
pub(super) struct Memo(Vec<AtomicU8>);

impl Memo {
    pub fn new(game: &Match) -> Self {
        let entries = 2 * game.settings().core_size as usize;
        let helps = game.warriors().len() == 2 && entries <= MOST_ENTRIES && !game.uses_pspace();
        Self((0..if helps { entries } else { 0 }).map(|_| UNPLAYED.into()).collect())
    }

    pub fn get(&self, addresses: &[u32], first: usize) -> Option<Outcome> {
        let alive = self.entry(addresses, first)?.load(Ordering::Relaxed);
        (alive != UNPLAYED).then_some(Outcome { alive: alive.into() })
    }

    pub fn set(&self, addresses: &[u32], first: usize, outcome: Outcome) {
        self.entry(addresses, first).inspect(|entry| entry.store(outcome.alive as u8, Ordering::Relaxed));
    }

    fn entry(&self, addresses: &[u32], first: usize) -> Option<&AtomicU8> {
        self.0.get(2 * *addresses.get(1)? as usize + first)
    }
}
