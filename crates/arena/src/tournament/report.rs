use serde::{Serialize, Serializer};

use super::{Placing, Standings};
use crate::{LeftOut, Record, Rounded};

#[derive(Clone, Debug, Serialize)]
pub struct Report<'a> {
    pub hill: &'a str,
    pub rounds: u32,
    pub seed: u32,
    pub pairs: usize,
    pub pairs_played: usize,
    /// The best first.
    pub ranking: Vec<Ranked<'a>>,
    pub left_out: &'a [LeftOut],
    pub matrix: Matrix<'a>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ranked<'a> {
    pub rank: usize,
    pub file: &'a str,
    pub name: &'a str,
    pub score: Rounded,
    #[serde(flatten)]
    pub record: Record,
}

/// Rows and columns both follow the ranking, and a cell is the score of its row's warrior against its column's. It
/// is worked out a row at a time, since a million cells would take much memory.
#[derive(Clone, Debug)]
pub struct Matrix<'a> {
    standings: &'a Standings,
    order: Vec<usize>,
}

impl Matrix<'_> {
    pub fn rows(&self) -> impl Iterator<Item = Vec<Option<Rounded>>> {
        let score = |own, other| {
            self.standings.get(own, other).map(|record| Rounded(record.score(self.standings.header().points)))
        };
        self.order.iter().map(move |&own| self.order.iter().map(|&other| score(own, other)).collect())
    }
}

impl Serialize for Matrix<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl Standings {
    pub fn report(&self) -> Report<'_> {
        let (header, placings) = (self.header(), self.ranking());
        let ranked = |&Placing { rank, warrior, record }: &Placing| {
            let warrior = &header.warriors[warrior];
            Ranked {
                rank,
                file: &warrior.file,
                name: &warrior.name,
                score: Rounded(record.score(header.points)),
                record,
            }
        };
        Report {
            hill: &header.hill,
            rounds: header.rounds,
            seed: header.seed,
            pairs: self.pairs(),
            pairs_played: self.pairs_played(),
            ranking: placings.iter().map(ranked).collect(),
            left_out: &header.left_out,
            matrix: Matrix { standings: self, order: placings.iter().map(|placing| placing.warrior).collect() },
        }
    }
}
