//! All play all, in one run or in many.

mod field;
pub mod journal;
mod parts;
mod report;
mod standings;

use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use corelab_ide::JobControl;
use rayon::prelude::*;

pub use self::field::Field;
pub use self::journal::{Header, Participant};
pub use self::parts::Parts;
pub use self::report::{Matrix, Ranked, Report, Unplayed};
pub use self::standings::{Placing, Standings};
use crate::{Entrant, Error, Lineup, Terms};

/// Of a pair, where nothing says otherwise.
pub const USUAL_ROUNDS: u32 = 100;

/// The table of results grows with the square of this.
pub const MAX_WARRIORS: usize = 5000;

/// One of several equal parts of the pairs: `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        let (index, count): (usize, usize) = numbers.ok_or("write I/N, as in 2/8")?;
        (1..=count).contains(&index).then(|| Self { index: index - 1, count }).ok_or("I must be from 1 to N")
    }
}

pub struct Tournament<'a> {
    entrants: &'a [Entrant],
    terms: Terms,
    /// The pairs that it holds are not played again.
    pub standings: Standings,
}

impl<'a> Tournament<'a> {
    pub fn new(lineup: &'a Lineup, hill: &str, terms: Terms) -> Result<Self, Error> {
        Ok(Self { entrants: &lineup.entrants, terms, standings: Standings::new(Header::new(lineup, hill, &terms))? })
    }

    /// The pairs of the shard that have no result yet.
    pub fn pending(&self, shard: Shard) -> Vec<(u32, u32)> {
        let count = self.entrants.len() as u32;
        let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
        let is_pending = |&(first, second): &(u32, u32)| self.standings.get(first as usize, second as usize).is_none();
        pairs.skip(shard.index).step_by(shard.count).filter(is_pending).collect()
    }

    /// `keep` hears of each pair as it is finished. A cancelled run has those, and no others.
    pub fn play(
        &mut self,
        shard: Shard,
        control: &JobControl<'_>,
        keep: impl FnMut(usize, usize, &Parts) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let pending = self.pending(shard);
        let Self { entrants, terms, standings } = self;
        let (books, done) = (Mutex::new((keep, standings)), AtomicUsize::new(0));
        let wanted = pending.par_iter().with_max_len(1).take_any_while(|_| !control.cancelled.load(Ordering::Relaxed));
        wanted.try_for_each(|&(first, second)| {
            let (first, second) = (first as usize, second as usize);
            if let Some(parts) = terms.play(&entrants[first].warrior, &entrants[second].warrior, control)? {
                let (keep, standings) = &mut *books.lock().unwrap_or_else(PoisonError::into_inner);
                standings.add(first, second, &parts);
                keep(first, second, &parts)?;
                (control.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, pending.len());
            }
            Ok::<(), Error>(())
        })
    }
}
