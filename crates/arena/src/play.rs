use std::sync::atomic::Ordering;

use corelab_ide::JobControl;
use corelab_mars::{Match, Outcome, Settings};
use rayon::prelude::*;

/// Plays the matches side by side on rayon's pool, and returns how many rounds each got: fewer than `rounds` only
/// when cancelled. `take` gets the next outcomes of every match, equally many of each.
pub fn play_in_waves(
    games: &[Match],
    rounds: u32,
    control: &JobControl<'_>,
    mut take: impl FnMut(&[Vec<Outcome>]),
) -> u32 {
    /// At most a few tenths of a second.
    const STEPS_A_THREAD: u64 = 1 << 26;
    const MOST_OUTCOMES: u64 = 1 << 18;
    /// So many cells are cleared in the time of a step.
    const CELLS_A_STEP: u32 = 8;
    let steps = |game: &Match| {
        let Settings { cycles, core_size, .. } = *game.settings();
        u64::from(cycles) * game.warriors().len() as u64 + u64::from(core_size / CELLS_A_STEP)
    };
    let steps: u64 = games.iter().map(steps).sum();
    let threads = rayon::current_num_threads() as u64;
    let wave = (STEPS_A_THREAD / steps.max(1) * threads).min(MOST_OUTCOMES / games.len().max(1) as u64);
    let wave = wave.max(threads.div_ceil(games.len().max(1) as u64)) as u32;

    let mut series: Vec<_> = games.iter().map(|game| game.rounds().abandoned_by(control.cancelled)).collect();
    let mut played = 0;
    while played < rounds && !control.cancelled.load(Ordering::Relaxed) {
        let count = wave.min(rounds - played);
        let matches = series.par_iter_mut().with_max_len(1);
        let outcomes: Vec<_> = matches.map(|rounds| rounds.play_parallel(count as usize)).collect();
        if control.cancelled.load(Ordering::Relaxed) {
            break;
        }
        take(&outcomes);
        played += count;
        (control.progress)(played as usize, rounds as usize);
    }
    played
}

/// The same cancellation with no progress, for one part of a job that reports its own.
pub(crate) fn quietly<'a>(control: &JobControl<'a>) -> JobControl<'a> {
    JobControl { cancelled: control.cancelled, progress: &|_, _| () }
}
