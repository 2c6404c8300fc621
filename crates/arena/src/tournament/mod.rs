//! All play all, in one run or in many.

mod field;
pub mod journal;
mod parts;
mod ranking;
mod report;
mod result;
mod standings;

use std::ops::Range;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use corelab_base::JobControl;
use rayon::prelude::*;

pub use self::field::Field;
pub use self::journal::{Header, Participant};
use self::parts::Parts;
pub use self::ranking::Ranking;
pub(crate) use self::ranking::Table;
pub use self::report::{Matrix, Ranked, Report, Unplayed};
pub use self::result::PairResult;
pub use self::standings::{Placing, Standings};
use crate::pair::{Pair, keys};
use crate::random::Random;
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
    pub(crate) draw: Draw<'a>,
    /// The pairs that it holds are not played again.
    pub standings: Standings,
}

/// Who meets whom, at which placements.
pub struct Draw<'a> {
    entrants: &'a [Entrant],
    terms: Terms,
    keys: Vec<u64>,
    /// The last entrant meets its opponents just as `bench` would have it.
    has_challenger: bool,
}

/// Some of a pair's rounds, or where it reads P-space some of its matches. In a self-fight, both warriors are the same.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub earlier: usize,
    pub later: usize,
    pub(crate) part: Range<u32>,
}

impl Draw<'_> {
    /// The earlier warrior is its first, unless it [is turned round](Self::is_turned_round).
    pub(crate) fn pair(&self, earlier: usize, later: usize) -> Pair<'_> {
        let [first, second] = [earlier, later].map(|index| &self.entrants[index].warrior);
        let (warriors, key) = match self.is_turned_round(later) {
            true => ([second, first], self.keys[earlier]),
            false => ([first, second], Random::from_numbers([self.keys[earlier], self.keys[later]]).0),
        };
        Pair { terms: &self.terms, warriors, key }
    }

    fn is_turned_round(&self, later: usize) -> bool {
        self.has_challenger && later + 1 == self.entrants.len()
    }
}

impl<'a> Tournament<'a> {
    pub fn new(lineup: &'a Lineup, hill: &str, terms: Terms) -> Result<Self, Error> {
        let (entrants, standings) = (&lineup.entrants, Standings::new(Header::new(lineup, hill, &terms))?);
        let keys = keys(entrants.iter().map(|entrant| &entrant.warrior));
        Ok(Self { draw: Draw { entrants, terms, keys, has_challenger: false }, standings })
    }

    /// With a seed, a challenger is the second warrior of its pairs, as on a hill that pMARS runs.
    pub(crate) fn with_challenger(mut self) -> Self {
        self.draw.has_challenger = self.draw.terms.placements.sample().is_some();
        self
    }

    /// The pairs of the shard that have no result yet.
    pub fn pending(&self, shard: Shard, ranking: Ranking) -> Vec<Fixture> {
        let count = self.draw.entrants.len();
        let pairs = (0..count).flat_map(|earlier| (earlier + 1..count).map(move |later| (earlier, later)));
        // These come last, so that the other pairs have the same shards under every ranking.
        let self_fights = (0..count).filter(|_| ranking.needs_self_fights()).map(|warrior| (warrior, warrior));
        let pairs = pairs.chain(self_fights).skip(shard.index).step_by(shard.count);
        let fixture =
            |(earlier, later)| Fixture { earlier, later, part: 0..self.draw.pair(earlier, later).usual_length() };
        pairs.filter(|&(earlier, later)| self.standings.record(earlier, later).is_none()).map(fixture).collect()
    }

    /// `keep` hears of each fixture as it is finished. A cancelled run has those, and no others.
    pub fn play(
        &mut self,
        fixtures: &[Fixture],
        control: &JobControl<'_>,
        keep: impl FnMut(&Draw<'_>, &Fixture, &PairResult) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let Self { draw, standings } = self;
        let (books, done) = (Mutex::new((keep, standings)), AtomicUsize::new(0));
        let wanted = fixtures.par_iter().with_max_len(1).take_any_while(|_| !control.cancelled.load(Ordering::Relaxed));
        wanted.try_for_each(|fixture @ &Fixture { earlier, later, ref part }| {
            if let Some(duel) = draw.pair(earlier, later).play(part.clone(), control)? {
                let result = PairResult::of(&duel, draw.terms.placements);
                let result = if draw.is_turned_round(later) { result.reversed() } else { result };
                let (keep, standings) = &mut *books.lock().unwrap_or_else(PoisonError::into_inner);
                standings.add(earlier, later, &result);
                keep(draw, fixture, &result)?;
                (control.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, fixtures.len());
            }
            Ok::<(), Error>(())
        })
    }
}
