//! What a warrior does when it runs alone, line by line.

mod boot;
mod report;
mod run;
mod scans;
mod self_hits;
mod steps;
mod strategies;
mod tested;
mod wording;

use std::sync::atomic::{AtomicBool, Ordering};

use corelab_mars::{Match, Observer, Round, Seed, Settings, Warrior};

pub use self::report::{Attack, Boot, Death, Line, Profile, Return, Scan, SelfHit, Step, StepKind};
pub(crate) use self::scans::{ATTACK_REACH, TARGET, missed_by_quickscan, scans};
pub(crate) use self::self_hits::SelfHits;
pub use self::strategies::{Strategy, strategies};

/// A warrior alone, before its first step. `None` if it does not fit the settings.
pub(crate) fn alone(settings: Settings, warrior: &Warrior) -> Option<Round> {
    Some(Match::new(settings, vec![warrior.clone()], Seed::Checksum).ok()?.round(1))
}

/// Runs to the end of the round, unless it is cancelled.
fn finish(round: &mut Round, observer: &mut impl Observer, cancelled: &AtomicBool) -> Option<()> {
    while round.step(observer) {
        if cancelled.load(Ordering::Relaxed) {
            return None;
        }
    }
    Some(())
}

/// How far `to` lies after `from`.
fn offset(from: u32, to: u32, core_size: u32) -> u32 {
    if to >= from { to - from } else { to + core_size - from }
}

/// By the shorter way round.
fn distance(one: u32, other: u32, core_size: u32) -> u32 {
    offset(one, other, core_size).min(offset(other, one, core_size))
}
