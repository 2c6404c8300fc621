//! What a warrior does when it runs alone, line by line.

mod later_rounds;
mod report;
mod run;
mod scans;
mod steps;
mod strategies;
mod tested;
mod wording;

use std::sync::atomic::{AtomicBool, Ordering};

use corelab_mars::{Match, Observer, Round, Seed, Settings, Warrior};

pub use self::later_rounds::Ending;
pub(crate) use self::later_rounds::{later_rounds, rounds_after};
pub use self::report::{After, Attack, Boot, Death, Line, Profile, Return, Scan, SelfHit, Step, StepKind};
pub(crate) use self::run::early_steps;
pub(crate) use self::scans::{ATTACK_CYCLES, ATTACK_REACH, ScanTrial, TARGET, misses_to_warn_of, scans};
pub use self::strategies::{Strategy, is_a_walking_imp, is_imp, strategies};
use crate::account::Account;
pub use crate::lints::missed_scan::MissedScan;
pub use crate::steps::greatest_common_divisor;

/// A warrior alone, before its first step. `None` if it does not fit the settings.
pub(crate) fn alone(settings: Settings, warrior: &Warrior) -> Option<Round> {
    Some(Match::new(settings, vec![warrior.clone()], Seed::Checksum).ok()?.round(1))
}

/// What happens to a warrior that is alone in `start`, a round that has not begun.
pub(crate) fn account_of(start: &Round, length: usize, cancelled: &AtomicBool) -> Option<(Account, Round)> {
    let (mut round, mut account) = (start.clone(), Account::new(start.settings(), &[(0, length)], 0));
    finish(&mut round, &mut account, cancelled).map(|()| (account, round))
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
pub(crate) fn offset(from: u32, to: u32, core_size: u32) -> u32 {
    if to >= from { to - from } else { to + core_size - from }
}

/// By the shorter way round.
fn distance(one: u32, other: u32, core_size: u32) -> u32 {
    offset(one, other, core_size).min(offset(other, one, core_size))
}
