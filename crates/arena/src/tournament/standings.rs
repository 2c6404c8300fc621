use super::parts::Takings;
use super::{Header, MAX_WARRIORS, Parts};
use crate::{Error, Record};

/// The results so far of every pair. Warriors are indexes into `header().warriors`.
#[derive(Clone, Debug)]
pub struct Standings {
    header: Header,
    /// The wins and losses of each pair's earlier warrior, as a triangle.
    results: Vec<[u32; 2]>,
    /// By warrior. `None` once there are results of version 1, which has no parts.
    takings: Option<Vec<Takings>>,
}

const UNPLAYED: [u32; 2] = [u32::MAX; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// From 1. Equal scores share one.
    pub rank: usize,
    pub warrior: usize,
    pub record: Record,
    pub score: f64,
    /// `None` while it has pairs to play, and where the results have no parts.
    pub interval: Option<[f64; 2]>,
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
        Ok(Self { header, results: vec![UNPLAYED; slot(0, count)], takings: Some(vec![Takings::default(); count]) })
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

    /// A pair that has a result keeps it.
    pub(crate) fn add(&mut self, earlier: usize, later: usize, parts: &Parts) {
        let Header { rounds, points, .. } = self.header;
        let Some(record) = parts.record(rounds).filter(|_| self.get(earlier, later).is_none()) else { return };
        self.set(earlier, later, record);
        if let Some(takings) = &mut self.takings {
            takings[earlier].add(parts, true, rounds, points);
            takings[later].add(parts, false, rounds, points);
        }
    }

    pub(super) fn do_without_parts(&mut self) {
        self.takings = None;
    }

    pub fn has_parts(&self) -> bool {
        self.takings.is_some()
    }

    /// Half of the interval of a warrior's score, or of its lead over another, once they have played everyone.
    pub(crate) fn margin(&self, warrior: usize, other: Option<usize>) -> Option<f64> {
        let (Header { rounds, points, is_exact, .. }, takings) = (&self.header, self.takings.as_ref()?);
        let lead = takings[warrior].less(other.map(|other| takings[other]).unwrap_or_default());
        Some(if *is_exact { 0.0 } else { lead.margin(takings.len() - 1, *rounds, *points) })
    }

    pub(super) fn set(&mut self, earlier: usize, later: usize, record: Record) {
        self.results[slot(earlier, later)] = [record.wins as u32, record.losses as u32];
    }

    /// The best first, each by the pairs that it has played. One that has played none is not among them.
    pub fn ranking(&self) -> Vec<Placing> {
        let warriors = 0..self.header.warriors.len();
        let placing = |warrior| {
            let duels: Vec<_> = warriors.clone().filter_map(|opponent| self.get(warrior, opponent)).collect();
            let mut record = Record::default();
            duels.iter().for_each(|duel| record += *duel);
            let (worth, is_finished) = (self.header.points, duels.len() + 1 == warriors.len());
            let (score, margin) = (record.score(worth), self.margin(warrior, None).filter(|_| is_finished));
            let interval = margin.map(|margin| [(score - margin).max(0.0), (score + margin).min(worth.ceiling())]);
            (!duels.is_empty()).then_some(Placing { rank: 1, warrior, record, score, interval })
        };
        let score = |placing: &Placing| placing.score;
        let mut ranking: Vec<_> = warriors.clone().filter_map(placing).collect();
        ranking.sort_by(|left, right| score(right).total_cmp(&score(left)));
        for index in 1..ranking.len() {
            let above = ranking[index - 1];
            ranking[index].rank = if score(&above) == score(&ranking[index]) { above.rank } else { index + 1 };
        }
        ranking
    }
}
