//! The profiles of recent duels. A search plays short matches between much the same warriors, and none of them would
//! earn native code by itself. Which profile a match gets changes only its speed.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Profile, is_allowed};
use crate::scramble::scramble;
use crate::word::Word;
use crate::{Match, Settings};

/// Each takes some tens of kilobytes.
const MOST_KEPT: usize = 128;
/// With shorter rounds, the lock would cost more than the code saves.
const FEWEST_CYCLES: u32 = 4000;
/// Duels are alike if they differ in at most so many words. Changing a line takes one away and adds one.
const MOST_DIFFERENT_WORDS: u32 = 4;

/// What a duel's code depends on. The warriors' numbers are left out, since code only guesses at those.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    /// A checksum of each warrior's words, in any order.
    sums: [u64; 2],
    /// For each warrior, a bit for each of its words. Some words share one.
    sketches: [u128; 2],
    /// Code for other settings would not be safe to run.
    settings: Settings,
}

impl Key {
    fn new(game: &Match) -> Option<Self> {
        let [first, second] = game.warriors() else { return None };
        let mut key = Self { sums: [0; 2], sketches: [0; 2], settings: *game.settings() };
        for (side, warrior) in [first, second].into_iter().enumerate() {
            for hash in warrior.code.iter().map(|&line| scramble(Word::of(line).index() as u64 + 1)) {
                key.sums[side] = key.sums[side].wrapping_add(hash);
                key.sketches[side] |= 1 << (hash >> 57);
            }
        }
        Some(key)
    }

    fn is_like(&self, other: &Self) -> bool {
        let different = |side: usize| (self.sketches[side] ^ other.sketches[side]).count_ones();
        different(0) + different(1) <= MOST_DIFFERENT_WORDS && self.settings == other.settings
    }
}

#[derive(Default)]
pub(in crate::fast) struct Recent(Vec<(Key, Arc<Profile>)>);

impl Recent {
    /// That of a duel with the same words, or else a new one, which starts with the samples of any duel that is alike.
    pub fn profile(&mut self, game: &Match) -> Arc<Profile> {
        let Some(key) = Key::new(game) else { return Arc::default() };
        if let Some((_, profile)) = self.0.iter().find(|(other, _)| *other == key) {
            return profile.clone();
        }
        let alike = self.0.iter().filter(|(other, _)| key.is_like(other)).find_map(|(_, profile)| profile.heir());
        let profile = Arc::new(alike.unwrap_or_default());
        if self.0.len() == MOST_KEPT {
            // Dropping the oldest would keep nothing of a longer series that repeats.
            self.0.swap_remove(scramble(key.sums[0] ^ key.sums[1] >> 1) as usize % MOST_KEPT);
        }
        self.0.push((key, profile.clone()));
        profile
    }
}

impl Profile {
    pub fn of(game: &Match) -> Arc<Self> {
        static RECENT: Mutex<Recent> = Mutex::new(Recent(Vec::new()));
        if !is_allowed() || game.settings().cycles < FEWEST_CYCLES {
            return Arc::default();
        }
        RECENT.lock().unwrap_or_else(PoisonError::into_inner).profile(game)
    }
}
