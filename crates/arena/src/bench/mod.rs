//! A warrior's score against a set of opponents, and whether it beats another version's.

mod breakdown;
mod findings;
mod loss;
mod losses;
mod performance;
mod precision;
mod report;
mod scale;
mod usual;

use std::ops::Range;

use corelab_base::JobControl;
use corelab_mars::{Outcome, Warrior};

pub use self::breakdown::{Band, Group};
pub use self::findings::{Concern, Finding};
pub use self::loss::Manner;
pub use self::losses::{Cause, FirstHit, HitLine, Killers, Losses, Period, Share};
pub use self::performance::Performance;
pub use self::report::{Compared, Depth, Loss, Opponent, Report};
use crate::pair::{Pair, keys};
use crate::{Duel, Entrant, Error, Estimate, Terms, play_in_waves};

#[derive(Clone, Debug)]
pub struct Bench {
    pub new: Performance,
    /// Of another version, on the same placements.
    pub old: Option<Performance>,
    /// False if it was cancelled, or is still being played.
    pub is_finished: bool,
}

/// What to play.
pub(crate) struct Trial<'a> {
    pub new: &'a Warrior,
    pub old: Option<&'a Warrior>,
    pub opponents: &'a [Entrant],
    pub terms: &'a Terms,
}

impl Bench {
    /// The new score less the old.
    pub fn change(&self) -> Option<Estimate> {
        self.old.as_ref().map(|old| self.new.lead_over(old))
    }
}

/// Plays several versions of a warrior on the same placements. If it is cancelled, all have played equally far.
pub fn side_by_side(
    versions: &[&Warrior],
    opponents: &[Entrant],
    terms: &Terms,
    control: &JobControl<'_>,
) -> Result<Vec<Performance>, Error> {
    let pairs = pairs(versions, opponents, terms)?;
    let mut all = unplayed(&pairs, opponents.len());
    let parts = Vec::from_iter(pairs.iter().map(|pair| 0..pair.usual_length()));
    play_on(&pairs, &parts, control, |wave| {
        for (index, of_match, outcomes) in wave {
            all[index / opponents.len()].duels[index % opponents.len()].extend(of_match, outcomes);
        }
    })?;
    Ok(all)
}

/// Those of each version in turn.
fn pairs<'a>(versions: &[&'a Warrior], opponents: &'a [Entrant], terms: &'a Terms) -> Result<Vec<Pair<'a>>, Error> {
    if opponents.is_empty() {
        return Err(Error::Input("none of the opponents can play on this hill".to_owned()));
    }
    let keys = keys(opponents.iter().map(|opponent| &opponent.warrior));
    let of_version = |&version: &&'a Warrior| {
        let pair = move |(opponent, key): (&'a Entrant, &u64)| Pair {
            terms,
            warriors: [version, &opponent.warrior],
            key: *key,
        };
        opponents.iter().zip(&keys).map(pair)
    };
    Ok(versions.iter().flat_map(of_version).collect())
}

fn unplayed(pairs: &[Pair<'_>], opponents: usize) -> Vec<Performance> {
    let version =
        |pairs: &[Pair<'_>]| Performance { terms: *pairs[0].terms, duels: pairs.iter().map(Duel::new).collect() };
    pairs.chunks(opponents).map(version).collect()
}

/// Plays a part of each pair. `take` gets each wave: for each match, its pair's index, its own among the pair's, and its
/// next outcomes. Returns false if it was cancelled.
fn play_on(
    pairs: &[Pair<'_>],
    parts: &[Range<u32>],
    control: &JobControl<'_>,
    mut take: impl FnMut(Vec<(usize, usize, &[Outcome])>),
) -> Result<bool, Error> {
    let (mut games, mut places) = (Vec::new(), Vec::new());
    for (index, (pair, part)) in pairs.iter().zip(parts).enumerate() {
        let first_match = if pair.reads_pspace() { part.start as usize } else { 0 };
        let more = pair.games(part.clone())?;
        places.extend((first_match..).take(more.len()).map(|of_match| (index, of_match)));
        games.extend(more);
    }
    Ok(play_in_waves(&games, control, |wave| {
        take(places.iter().zip(wave).map(|(&(index, of_match), outcomes)| (index, of_match, &outcomes[..])).collect());
    }))
}

impl Trial<'_> {
    /// `meanwhile` sees the first results, and then again each time that the rounds have doubled.
    pub fn run(&self, control: &JobControl<'_>, mut meanwhile: impl FnMut(&Bench)) -> Result<Bench, Error> {
        let (opponents, pairs) = (self.opponents.len(), self.pairs()?);
        let mut versions = unplayed(&pairs, opponents).into_iter();
        let new = versions.next().expect("the new version has pairs");
        let mut bench = Bench { new, old: versions.next(), is_finished: false };
        let (mut played, mut wanted) = (vec![0; pairs.len()], Vec::from_iter(pairs.iter().map(Pair::usual_length)));
        let (mut rounds, mut due) = (0, 2 * pairs.len());
        while played != wanted {
            let parts = Vec::from_iter(played.iter().zip(&wanted).map(|(from, to)| *from..*to));
            let is_whole = play_on(&pairs, &parts, control, |wave| {
                for (index, of_match, outcomes) in wave {
                    let version = bench.old.as_mut().filter(|_| index >= opponents).unwrap_or(&mut bench.new);
                    version.duels[index % opponents].extend(of_match, outcomes);
                    rounds += outcomes.len();
                }
                if rounds >= due {
                    due = 2 * rounds;
                    meanwhile(&bench);
                }
            })?;
            if !is_whole {
                return Ok(bench);
            }
            played.clone_from(&wanted);
            if let Some(precision) = self.terms.precision {
                wanted = precision::next_lengths(&bench, &pairs, &played, precision);
            }
        }
        Ok(Bench { is_finished: true, ..bench })
    }

    /// Those of the new version, and then those of the old.
    fn pairs(&self) -> Result<Vec<Pair<'_>>, Error> {
        let pairs = pairs(&Vec::from_iter([self.new].into_iter().chain(self.old)), self.opponents, self.terms)?;
        if self.terms.precision.is_some()
            && self.terms.placements.seed().is_some()
            && pairs.iter().any(Pair::reads_pspace)
        {
            let reason =
                "a warrior that uses P-space needs several matches for a precise score, and a seed fixes just one";
            return Err(Error::Usage(format!("use --precision without --seed here: {reason}")));
        }
        Ok(pairs)
    }
}
