//! All play all, in one run or in many.

mod journal;
mod standings;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use corelab_ide::JobControl;
use rayon::prelude::*;

use self::journal::Journal;
pub use self::journal::{Header, Participant};
pub use self::standings::{Placing, Standings};
use crate::play::quietly;
use crate::{Entrant, Error, Lineup, Record, Terms, play_in_waves};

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
    journal: Option<Journal>,
    standings: Standings,
}

impl<'a> Tournament<'a> {
    /// With a `journal`, results are appended to that file, and those that it holds are not played again.
    pub fn open(lineup: &'a Lineup, hill: &str, terms: Terms, journal: Option<&Path>) -> Result<Self, Error> {
        let mut standings = Standings::new(Header::new(lineup, hill, &terms))?;
        let journal = journal.map(|path| Journal::open(path, &mut standings)).transpose()?;
        Ok(Self { entrants: &lineup.entrants, terms, journal, standings })
    }

    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// The pairs of the shard that have no result yet.
    pub fn pending(&self, shard: Shard) -> Vec<(u32, u32)> {
        let count = self.entrants.len() as u32;
        let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
        let is_pending = |&(first, second): &(u32, u32)| self.standings.get(first as usize, second as usize).is_none();
        pairs.skip(shard.index).step_by(shard.count).filter(is_pending).collect()
    }

    /// A cancelled run keeps the pairs that it finished.
    pub fn play(&mut self, shard: Shard, control: &JobControl<'_>) -> Result<(), Error> {
        let pending = self.pending(shard);
        let Self { entrants, terms, journal, standings } = self;
        let (books, done) = (Mutex::new((journal, standings)), AtomicUsize::new(0));
        let wanted = pending.par_iter().with_max_len(1).take_any_while(|_| !control.cancelled.load(Ordering::Relaxed));
        wanted.try_for_each(|&(first, second)| {
            let (first, second) = (first as usize, second as usize);
            let game = terms.duel(&entrants[first].warrior, &entrants[second].warrior)?;
            let mut record = Record::default();
            let played = play_in_waves(&[game], terms.rounds, &quietly(control), |wave| {
                wave[0].iter().for_each(|&outcome| record += Record::of(outcome));
            });
            if played == terms.rounds {
                let (journal, standings) = &mut *books.lock().unwrap_or_else(PoisonError::into_inner);
                standings.set(first, second, record);
                journal.as_mut().map(|journal| journal.append(first, second, record)).transpose()?;
                (control.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, pending.len());
            }
            Ok::<(), Error>(())
        })?;
        self.journal.as_ref().map_or(Ok(()), Journal::sync)
    }
}

/// The results of several journals of one tournament, which may overlap.
pub fn merge(paths: &[PathBuf]) -> Result<Standings, Error> {
    let first = paths.first().ok_or_else(|| Error::Usage("there is no file to merge".to_owned()))?;
    let mut standings = Standings::new(journal::read_header(first)?)?;
    for path in paths {
        journal::read_results(path, &mut standings)?;
    }
    Ok(standings)
}
