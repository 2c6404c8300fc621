use std::ops::Range;
use std::sync::atomic::Ordering;

use corelab_base::JobControl;
use corelab_mars::{Match, Outcome, Settings};
use rayon::prelude::*;

/// Plays these rounds of each match, counted from 0, side by side on rayon's pool. `take` gets the next outcomes of every
/// match, an equal share of each. Returns false if it was cancelled before the end.
pub fn play_in_waves(
    games: &[(Match, Range<u32>)],
    control: &JobControl<'_>,
    mut take: impl FnMut(&[Vec<Outcome>]),
) -> bool {
    let longest = games.iter().map(|(_, rounds)| rounds.len() as u64).max().unwrap_or(0);
    let greatest_wave = greatest_wave(games, longest);
    let mut series: Vec<_> = games.iter().map(|(game, _)| game.rounds().abandoned_by(control.cancelled)).collect();
    // The first waves are short, so that a rough result comes soon.
    let (mut wave, mut played) = ((greatest_wave / 8).max(2), 0);
    while played < longest && !control.cancelled.load(Ordering::Relaxed) {
        let reached = longest.min(played + wave);
        let matches = series.par_iter_mut().zip(games).with_max_len(1);
        let outcomes = matches.map(|(series, (_, rounds))| {
            if played == 0 && !rounds.is_empty() {
                series.pass_over(rounds.start.into());
            }
            let [from, to] = [played, reached].map(|done| (rounds.len() as u64 * done).div_ceil(longest));
            series.play_parallel((to - from) as usize)
        });
        let outcomes: Vec<_> = outcomes.collect();
        if control.cancelled.load(Ordering::Relaxed) {
            break;
        }
        take(&outcomes);
        (played, wave) = (reached, greatest_wave.min(2 * wave));
        (control.progress)(played as usize, longest as usize);
    }
    played == longest
}

/// In rounds of the longest match.
fn greatest_wave(games: &[(Match, Range<u32>)], longest: u64) -> u64 {
    /// At most a few tenths of a second.
    const STEPS_A_THREAD: u64 = 1 << 26;
    const MOST_OUTCOMES: u64 = 1 << 18;
    /// So many cells are cleared in the time of a step.
    const CELLS_A_STEP: u32 = 8;
    let steps = |(game, rounds): &(Match, Range<u32>)| {
        let Settings { cycles, core_size, .. } = *game.settings();
        let steps = u64::from(cycles) * game.warriors().len() as u64 + u64::from(core_size / CELLS_A_STEP);
        steps as f64 * rounds.len() as f64 / longest as f64
    };
    let steps = games.iter().map(steps).sum::<f64>() as u64;
    let (threads, count) = (rayon::current_num_threads() as u64, games.len().max(1) as u64);
    (STEPS_A_THREAD / steps.max(1) * threads).min(MOST_OUTCOMES / count).max(threads.div_ceil(count))
}
