use std::collections::HashSet;

use serde::{Serialize, Serializer};

use super::{Participant, Placing, Ranking, Standings, Table};
use crate::{LeftOut, Placements, Record, Rounded};

#[derive(Clone, Debug, Serialize)]
pub struct Report<'a> {
    pub hill: &'a str,
    pub rounds: u32,
    #[serde(flatten)]
    pub placements: Placements,
    pub every_placement: bool,
    /// How many a pair has if it uses P-space, where there is such a pair and they all count.
    pub matches: Option<u32>,
    pub pairs: usize,
    pub pairs_played: usize,
    /// The average, whichever was asked for, while results are lacking.
    pub ranked_by: Ranking,
    /// The best first.
    pub ranking: Vec<Ranked<'a>>,
    /// Those with no result yet, and so no rank.
    pub unplayed: Vec<Unplayed<'a>>,
    pub left_out: &'a [LeftOut],
    pub matrix: Matrix<'a>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ranked<'a> {
    pub rank: usize,
    pub file: &'a str,
    pub name: &'a str,
    pub score: Rounded,
    pub interval: Option<[Rounded; 2]>,
    /// Only in a ranking by removal.
    pub worth: Option<Rounded>,
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Unplayed<'a> {
    pub file: &'a str,
    pub name: &'a str,
}

/// Rows and columns both follow the ranking, and a cell is the score of its row's warrior against its column's. It
/// is worked out a row at a time, since a million cells would take much memory.
#[derive(Clone, Debug)]
pub struct Matrix<'a> {
    standings: &'a Standings,
    ranking: Ranking,
    order: Vec<usize>,
}

impl Matrix<'_> {
    pub fn rows(&self) -> impl Iterator<Item = Vec<Option<Rounded>>> {
        let score = |own, other| self.standings.score(own, other, self.ranking).map(Rounded);
        self.order.iter().map(move |&own| self.order.iter().map(|&other| score(own, other)).collect())
    }
}

impl Serialize for Matrix<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl Standings {
    pub(crate) fn ranked(&self, &Placing { rank, warrior, record, score, interval, worth }: &Placing) -> Ranked<'_> {
        let Participant { file, name, .. } = &self.header().warriors[warrior];
        let (interval, worth) = (interval.map(|ends| ends.map(Rounded)), worth.map(Rounded));
        Ranked { rank, file, name, score: Rounded(score), interval, worth, record }
    }

    pub fn report(&self, ranking: Ranking) -> Report<'_> {
        let is_whole = self.pairs_played() == self.pairs() && self.self_fights_lacking(ranking) == 0;
        let (header, ranking) = (self.header(), if is_whole { ranking } else { Ranking::Average });
        let placings = match ranking {
            Ranking::Average => self.ranking(),
            _ => self.ranking_by_removal(&Table::new(self, ranking), |_| ()),
        };
        let placed: HashSet<_> = placings.iter().map(|placing| placing.warrior).collect();
        let unplayed = header.warriors.iter().enumerate().filter(|(index, _)| !placed.contains(index));
        Report {
            hill: &header.hill,
            rounds: header.rounds,
            placements: header.placements(),
            every_placement: header.every_placement,
            matches: header.placements().sample().filter(|_| self.has_pspace()).map(|_| header.matches),
            pairs: self.pairs(),
            pairs_played: self.pairs_played(),
            ranked_by: ranking,
            ranking: placings.iter().map(|placing| self.ranked(placing)).collect(),
            unplayed: unplayed.map(|(_, warrior)| Unplayed { file: &warrior.file, name: &warrior.name }).collect(),
            left_out: &header.left_out,
            matrix: Matrix {
                standings: self,
                ranking,
                order: placings.iter().map(|placing| placing.warrior).collect(),
            },
        }
    }
}
