//! A warrior's score against a set of opponents, and whether it beats another version's.

mod breakdown;
mod findings;
mod loss;
mod losses;
mod performance;
mod precision;
mod report;
mod usual;

use corelab_base::JobControl;
use corelab_mars::Warrior;

pub use self::breakdown::{Band, Group};
pub use self::findings::Finding;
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

impl Trial<'_> {
    /// `meanwhile` sees the first results, and then again each time that the rounds have doubled.
    pub fn run(&self, control: &JobControl<'_>, mut meanwhile: impl FnMut(&Bench)) -> Result<Bench, Error> {
        let (Self { terms, opponents, .. }, pairs) = (self, self.pairs()?);
        let mut versions = pairs
            .chunks(opponents.len())
            .map(|pairs| Performance { terms: **terms, duels: pairs.iter().map(Duel::new).collect() });
        let new = versions.next().expect("the new version has pairs");
        let mut bench = Bench { new, old: versions.next(), is_finished: false };
        let (mut played, mut wanted) = (vec![0; pairs.len()], Vec::from_iter(pairs.iter().map(Pair::usual_length)));
        let (mut rounds, mut due) = (0, 2 * pairs.len());
        while played != wanted {
            // Each game's pair, and which of its matches it is.
            let (mut games, mut places) = (Vec::new(), Vec::new());
            for (index, pair) in pairs.iter().enumerate() {
                let first_match = if pair.reads_pspace() { played[index] as usize } else { 0 };
                let more = pair.games(played[index]..wanted[index])?;
                places.extend((first_match..).take(more.len()).map(|of_match| (index, of_match)));
                games.extend(more);
            }
            let is_whole = play_in_waves(&games, control, |wave| {
                for (&(index, of_match), outcomes) in places.iter().zip(wave) {
                    let version = bench.old.as_mut().filter(|_| index >= opponents.len()).unwrap_or(&mut bench.new);
                    version.duels[index % opponents.len()].extend(of_match, outcomes);
                    rounds += outcomes.len();
                }
                if rounds >= due {
                    due = 2 * rounds;
                    meanwhile(&bench);
                }
            });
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
        if self.opponents.is_empty() {
            return Err(Error::Input("there is no opponent that can play on this hill".to_owned()));
        }
        let opponents = || self.opponents.iter().map(|opponent| &opponent.warrior);
        let (keys, mut pairs) = (keys(opponents()), Vec::new());
        for warrior in [Some(self.new), self.old].into_iter().flatten() {
            let pair =
                |(opponent, key): (_, &u64)| Pair { terms: self.terms, warriors: [warrior, opponent], key: *key };
            pairs.extend(opponents().zip(&keys).map(pair));
        }
        if self.terms.precision.is_some()
            && self.terms.placements.seed().is_some()
            && pairs.iter().any(Pair::reads_pspace)
        {
            let reason =
                "a seed names a single match, and with P-space more rounds of one match do not narrow the interval";
            return Err(Error::Usage(format!("use --precision without --seed here: {reason}")));
        }
        Ok(pairs)
    }
}
