use std::sync::atomic::Ordering;

use corelab_ide::JobControl;
use corelab_mars::{Match, Outcome, Seed, Settings, Warrior};
use corelab_redcode::Hill;
use rayon::prelude::*;

use crate::{Error, Points};

/// How every duel of a benchmark or a tournament is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub settings: Settings,
    pub rounds: u32,
    /// As pMARS's `-F`.
    pub seed: u32,
    pub points: Points,
}

impl Terms {
    pub const MAX_ROUNDS: u32 = 1_000_000;
    pub(crate) const MAX_SEED: u32 = i32::MAX as u32;

    /// The default seed does not depend on the warriors, so that two versions meet the same placements.
    pub fn new(hill: Hill, rounds: u32, seed: Option<u32>) -> Result<Self, Error> {
        let settings = hill.settings;
        settings.validate(2).map_err(|error| Error::Match(error.into()))?;
        if !(1..=Self::MAX_ROUNDS).contains(&rounds) {
            return Err(Error::Usage(format!("the rounds must be from 1 to {}, not {rounds}", Self::MAX_ROUNDS)));
        }
        // A seed equal to the distance would give every round the same placement.
        let lowest = settings.min_distance + 1;
        let seed = seed.unwrap_or(lowest.max(4000));
        if !(lowest..=Self::MAX_SEED).contains(&seed) {
            let range = format!("from {lowest} (above the distance between warriors) to {}", Self::MAX_SEED);
            return Err(Error::Usage(format!("the seed must be {range}, not {seed}")));
        }
        let points = hill.points(2).map_err(Error::Usage)?;
        Ok(Self { settings, rounds, seed, points: Points { win: points[0] as u32, tie: points[1] as u32 } })
    }

    pub(crate) fn duel(&self, first: &Warrior, second: &Warrior) -> Result<Match, Error> {
        Ok(Match::new(self.settings, vec![first.clone(), second.clone()], Seed::Position(self.seed))?)
    }
}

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
    let steps: u64 = games.iter().map(|game| u64::from(game.settings().cycles) * game.warriors().len() as u64).sum();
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
