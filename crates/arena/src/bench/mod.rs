//! A warrior's score against a set of opponents, and whether it beats another version's.

mod report;

use corelab_ide::JobControl;
use corelab_mars::Warrior;

pub use self::report::{Compared, Loss, Opponent, Report};
use crate::estimate::Sample;
use crate::{Entrant, Error, Estimate, Record, Terms, play_in_waves};

/// How many lost rounds are remembered for each opponent.
const KEPT_LOSSES: usize = 20;

#[derive(Clone, Debug)]
pub struct Bench {
    /// Against each opponent. Fewer than were asked for if it was cancelled.
    pub rounds: u32,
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
    let rounds = play_in_waves(&games, terms.rounds, control, |wave| {
        for round in 0..wave[0].len() {
            number += 1;
            let mut points = [0; 2];
            for (game, (row, outcomes)) in rows.iter_mut().zip(wave).enumerate() {
                let record = Record::of(outcomes[round]);
                row.record += record;
                points[game / opponents.len()] += record.points(terms.points) as i64;
                if record.losses > 0 && row.lost_rounds.len() < KEPT_LOSSES {
                    row.lost_rounds.push(number);
                }
            }
            samples[0].add(points[0]);
            samples[1].add(points[1]);
            differences.add(points[0] - points[1]);
        }
    });
    let performance =
        |sample: Sample, rows| Performance { score: sample.estimate(opponents.len(), 0.0, terms.points), rows };
    let comparison = old.map(|_| Comparison {
        old: performance(samples[1], rows.split_off(opponents.len())),
        difference: differences.estimate(opponents.len(), -terms.points.ceiling(), terms.points),
    });
    Ok(Bench { rounds, new: performance(samples[0], rows), comparison })
}
