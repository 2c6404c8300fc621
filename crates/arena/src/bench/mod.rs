//! A warrior's score against a set of opponents, and whether it beats another version's.

mod breakdown;
mod findings;
mod loss;
mod losses;
mod report;
mod usual;

use corelab_ide::JobControl;
use corelab_mars::{Match, Warrior};

pub use self::breakdown::{Band, Group};
pub use self::findings::Finding;
pub use self::loss::Manner;
pub use self::losses::{Cause, FirstHit, HitLine, Killers, Losses, Period, Share};
pub use self::report::{Compared, Depth, Loss, Opponent, Report};
use crate::estimate::Sample;
use crate::{Entrant, Error, Estimate, Record, Terms, play_in_waves};

#[derive(Clone, Debug)]
pub struct Bench {
    /// Against each opponent. Fewer than were asked for if it was cancelled.
    pub rounds: u32,
    /// Every placement was played, and the order did not matter.
    pub is_exact: bool,
    pub new: Performance,
    pub comparison: Option<Comparison>,
}

#[derive(Clone, Debug)]
pub struct Performance {
    pub score: Estimate,
    /// In the order of the opponents.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub record: Record,
    /// The numbers of the first few, from 1.
    pub lost_rounds: Vec<u32>,
    pub first_tie: Option<u32>,
    pub(crate) sample: Sample,
}

/// One round against every opponent.
pub struct Played<'a> {
    /// From 1.
    pub number: u32,
    /// Where the opponent was loaded.
    pub distance: u32,
    /// By opponent. `old` is empty where there is no old version.
    pub new: &'a [Record],
    pub old: &'a [Record],
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub old: Performance,
    /// The new score less the old, paired round by round.
    pub difference: Estimate,
}

impl Performance {
    /// The index of the opponent that won most often, and the first round that it won.
    pub fn worst_loss(&self) -> Option<(usize, u32)> {
        let (index, row) = self.rows.iter().enumerate().rev().max_by_key(|(_, row)| row.record.losses)?;
        Some((index, *row.lost_rounds.first()?))
    }
}

/// Plays `new`, and `old` on the same placements, against every opponent.
pub fn run(
    new: &Warrior,
    old: Option<&Warrior>,
    opponents: &[Entrant],
    terms: &Terms,
    control: &JobControl<'_>,
    mut each_round: impl FnMut(&Played<'_>),
) -> Result<Bench, Error> {
    if opponents.is_empty() {
        return Err(Error::Input("there is no opponent that can play on this hill".to_owned()));
    }
    let mut games = Vec::new();
    for warrior in [Some(new), old].into_iter().flatten() {
        for opponent in opponents {
            games.push(terms.duel(warrior, &opponent.warrior)?);
        }
    }
    let mut rows = vec![Row::default(); games.len()];
    let (mut samples, mut differences, mut number) = ([Sample::default(); 2], Sample::default(), 0);
    let (mut distances, mut records) = (games[0].distances(), vec![Record::default(); games.len()]);
    let rounds = play_in_waves(&games, terms.rounds, control, |wave| {
        for round in 0..wave[0].len() {
            number += 1;
            let mut points = [0; 2];
            for (game, (row, outcomes)) in rows.iter_mut().zip(wave).enumerate() {
                let record = Record::of(outcomes[round]);
                records[game] = record;
                row.record += record;
                row.sample.add(record.points(terms.points) as i64);
                points[game / opponents.len()] += record.points(terms.points) as i64;
                row.first_tie = row.first_tie.or((record.ties > 0).then_some(number));
                if record.losses > 0 && row.lost_rounds.len() < losses::SAMPLE as usize {
                    row.lost_rounds.push(number);
                }
            }
            let (new, old) = records.split_at(opponents.len());
            each_round(&Played { number, distance: distances.next().unwrap_or_default(), new, old });
            samples[0].add(points[0]);
            samples[1].add(points[1]);
            differences.add(points[0] - points[1]);
        }
    });
    let is_exact = rounds == terms.rounds && terms.are_exact_for(games.iter().flat_map(Match::warriors));
    let estimate = |sample: Sample, floor| sample.estimate(opponents.len(), floor, terms.points).exact_if(is_exact);
    let performance = |sample, rows| Performance { score: estimate(sample, 0.0), rows };
    let comparison = old.map(|_| Comparison {
        old: performance(samples[1], rows.split_off(opponents.len())),
        difference: estimate(differences, -terms.points.ceiling()),
    });
    Ok(Bench { rounds, is_exact, new: performance(samples[0], rows), comparison })
}
