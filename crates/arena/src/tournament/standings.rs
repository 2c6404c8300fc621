use super::{Header, MAX_WARRIORS};
use crate::{Error, Estimate, Record};

/// The results so far of every pair. Warriors are indexes into `header().warriors`.
#[derive(Clone, Debug)]
pub struct Standings {
    header: Header,
    /// The wins and losses of each pair's earlier warrior, as a triangle.
    results: Vec<[u32; 2]>,
}

const UNPLAYED: [u32; 2] = [u32::MAX; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// From 1. Equal scores share one.
    pub rank: usize,
    pub warrior: usize,
    pub record: Record,
    pub score: Estimate,
}

fn slot(earlier: usize, later: usize) -> usize {
    later * (later - 1) / 2 + earlier
}

impl Standings {
    pub fn new(header: Header) -> Result<Self, Error> {
        let count = header.warriors.len();
        if !(2..=MAX_WARRIORS).contains(&count) {
            return Err(Error::Input(format!("a tournament needs from 2 to {MAX_WARRIORS} warriors, not {count}")));
        }
        Ok(Self { header, results: vec![UNPLAYED; slot(0, count)] })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn pairs(&self) -> usize {
        self.results.len()
    }

    pub fn pairs_played(&self) -> usize {
        self.results.iter().filter(|&&result| result != UNPLAYED).count()
    }

    /// How `warrior` fared against `opponent`, if they have played.
    pub fn get(&self, warrior: usize, opponent: usize) -> Option<Record> {
        if warrior >= opponent {
            return (warrior > opponent).then(|| self.get(opponent, warrior))?.map(Record::reversed);
        }
        let result = self.results[slot(warrior, opponent)];
        let [wins, losses] = (result != UNPLAYED).then_some(result)?.map(u64::from);
        Some(Record { wins, losses, ties: u64::from(self.header.rounds) - wins - losses })
    }

    pub(crate) fn set(&mut self, earlier: usize, later: usize, record: Record) {
        self.results[slot(earlier, later)] = [record.wins as u32, record.losses as u32];
    }

    /// The best first, each by the pairs that it has played. One that has played none is not among them.
    pub fn ranking(&self) -> Vec<Placing> {
        let warriors = 0..self.header.warriors.len();
        let placing = |warrior| {
            let duels: Vec<_> = warriors.clone().filter_map(|opponent| self.get(warrior, opponent)).collect();
            let mut record = Record::default();
            duels.iter().for_each(|duel| record += *duel);
            let score = || Estimate::of_duels(duels, self.header.points).exact_if(self.header.is_exact);
            (record.rounds() > 0).then(|| Placing { rank: 1, warrior, record, score: score() })
        };
        let score = |placing: &Placing| placing.score.value;
        let mut ranking: Vec<_> = warriors.clone().filter_map(placing).collect();
        ranking.sort_by(|left, right| score(right).total_cmp(&score(left)));
        for index in 1..ranking.len() {
            let above = ranking[index - 1];
            ranking[index].rank = if score(&above) == score(&ranking[index]) { above.rank } else { index + 1 };
        }
        ranking
    }
}
