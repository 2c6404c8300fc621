//! What each warrior of a match does, beside who wins.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use corelab_base::JobControl;
use corelab_mars::{Activity, Match, Outcome, Results};

/// Plays under observation, on every thread of rayon's pool. `take` gets each finished round, in any order: its
/// index, its outcome and each warrior's activity. A cancelled run counts only the rounds that `take` got.
pub fn measure(
    game: &Match,
    rounds: u32,
    control: &JobControl<'_>,
    take: impl FnMut(usize, Outcome, &[Activity]) + Send,
) -> Results {
    /// At most a few hundredths of a second.
    const STEPS_A_PART: u64 = 1 << 21;
    const MOST_ROUNDS_A_PART: u64 = 1 << 12;
    let (rounds, warriors, settings) = (u64::from(rounds), game.warriors().len(), game.settings());
    // Clearing and counting the cells is the cost of a short round in a large core.
    let steps = u64::from(settings.cycles.max(settings.core_size)) * warriors as u64;
    let share = rounds.div_ceil(rayon::current_num_threads() as u64);
    let part = (STEPS_A_PART / steps).min(share).clamp(1, MOST_ROUNDS_A_PART);
    let (claimed, finished) = (AtomicU64::new(0), Mutex::new((Results::new(warriors), take)));
    rayon::broadcast(|_| {
        let (mut series, mut reached) = (game.rounds().abandoned_by(control.cancelled), 0);
        while !control.cancelled.load(Ordering::Relaxed) {
            let start = claimed.fetch_add(part, Ordering::Relaxed);
            if start >= rounds {
                break;
            }
            series.pass_over(start - reached);
            reached = (start + part).min(rounds);
            let mut activities = vec![Activity::default(); (reached - start) as usize * warriors];
            let outcomes: Vec<_> = activities.chunks_mut(warriors).map(|round| series.play_counted(round)).collect();
            if control.cancelled.load(Ordering::Relaxed) {
                break;
            }
            let (results, take) = &mut *finished.lock().unwrap_or_else(PoisonError::into_inner);
            for (index, (outcome, round)) in (start as usize..).zip(outcomes.iter().zip(activities.chunks(warriors))) {
                take(index, *outcome, round);
            }
            results.extend(outcomes);
            (control.progress)(results.rounds() as usize, rounds as usize);
        }
    });
    finished.into_inner().unwrap_or_else(PoisonError::into_inner).0
}
