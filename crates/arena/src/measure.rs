//! What each warrior of a match does, beside who wins.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use corelab_ide::JobControl;
use corelab_mars::{Activity, Match, Results};

/// Plays under observation, on every thread of rayon's pool, and sums each warrior's activity. A cancelled run
/// counts only the rounds that it finished.
pub fn measure(game: &Match, rounds: u32, control: &JobControl<'_>) -> (Results, Vec<Activity>) {
    /// At most a few hundredths of a second.
    const STEPS_A_PART: u64 = 1 << 21;
    let (rounds, warriors) = (u64::from(rounds), game.warriors().len());
    let part = (STEPS_A_PART / (u64::from(game.settings().cycles) * warriors as u64)).max(1);
    let (claimed, results) = (AtomicU64::new(0), Mutex::new(Results::new(warriors)));
    let shares = rayon::broadcast(|_| {
        let (mut series, mut counted) =
            (game.rounds().abandoned_by(control.cancelled), vec![Activity::default(); warriors]);
        let (mut outcomes, mut reached, mut totals) = (Vec::new(), 0, Vec::new());
        while !control.cancelled.load(Ordering::Relaxed) {
            let start = claimed.fetch_add(part, Ordering::Relaxed);
            if start >= rounds {
                break;
            }
            series.pass_over(start - reached);
            reached = (start + part).min(rounds);
            outcomes.extend((start..reached).map(|_| series.play_counted(&mut counted)));
            if control.cancelled.load(Ordering::Relaxed) {
                break;
            }
            totals.clone_from(&counted);
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.extend(outcomes.drain(..));
            (control.progress)(results.rounds() as usize, rounds as usize);
        }
        totals
    });
    let mut totals = vec![Activity::default(); warriors];
    for shares in shares {
        totals.iter_mut().zip(shares).for_each(|(total, share)| *total += share);
    }
    (results.into_inner().unwrap_or_else(PoisonError::into_inner), totals)
}
