use std::collections::HashMap;

use corelab_base::Order;
use corelab_base::wording::grouped;

use super::parts::Takings;
use super::{Header, MAX_WARRIORS, PairResult};
use crate::luck::{Luck, Sample};
use crate::{Error, Placements, Record, Rounded, mean_score};

/// The results so far of every pair. Warriors are indexes into `header().warriors`.
#[derive(Clone, Debug)]
pub struct Standings {
    header: Header,
    /// The wins, losses and ties of each pair's earlier warrior, as a triangle. Those of the self-fights follow.
    results: Vec<[u32; 3]>,
    /// By place in the triangle, for the pairs that read P-space.
    matches: HashMap<usize, Vec<Record>>,
    /// By warrior, where there is a seed. `None` once a result has come without its parts.
    takings: Option<Vec<Takings>>,
}

const UNPLAYED: [u32; 3] = [0; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// From 1. Equal scores share one.
    pub rank: usize,
    pub warrior: usize,
    pub record: Record,
    pub score: f64,
    /// `None` while it has pairs to play, and where the results have no parts.
    pub interval: Option<[f64; 2]>,
    /// In a ranking by removal: when it was removed, or for the first when the second was.
    pub worth: Option<f64>,
}

fn pairs_among(warriors: usize) -> usize {
    warriors * (warriors - 1) / 2
}

impl Standings {
    pub fn new(header: Header) -> Result<Self, Error> {
        let count = header.warriors.len();
        if !(2..=MAX_WARRIORS).contains(&count) {
            let [most, count] = [MAX_WARRIORS, count].map(grouped);
            return Err(Error::Input(format!("a tournament needs from 2 to {most} warriors, not {count}")));
        }
        let takings = Some(vec![Takings::default(); count]);
        Ok(Self { header, results: vec![UNPLAYED; pairs_among(count) + count], matches: HashMap::new(), takings })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn pairs(&self) -> usize {
        pairs_among(self.header.warriors.len())
    }

    fn slot(&self, earlier: usize, later: usize) -> usize {
        earlier + if earlier == later { self.pairs() } else { pairs_among(later) }
    }

    pub fn pairs_played(&self) -> usize {
        self.results[..self.pairs()].iter().filter(|&&result| result != UNPLAYED).count()
    }

    /// How `warrior` fared against `opponent`, if they have played.
    pub fn get(&self, warrior: usize, opponent: usize) -> Option<Record> {
        if warrior >= opponent {
            return (warrior > opponent).then(|| self.record(opponent, warrior))?.map(Record::reversed);
        }
        self.record(warrior, opponent)
    }

    /// Of a pair or a self-fight, as its earlier warrior saw it.
    pub(crate) fn record(&self, earlier: usize, later: usize) -> Option<Record> {
        let result = self.results[self.slot(earlier, later)];
        let [wins, losses, ties] = (result != UNPLAYED).then_some(result)?.map(u64::from);
        Some(Record { wins, losses, ties })
    }

    /// To any that the pair has.
    pub(crate) fn add(&mut self, earlier: usize, later: usize, PairResult { record, parts, matches }: &PairResult) {
        let (Header { rounds, points, .. }, slot) = (&self.header, self.slot(earlier, later));
        for (total, more) in self.results[slot].iter_mut().zip([record.wins, record.losses, record.ties]) {
            *total += more as u32;
        }
        if !matches.is_empty() {
            self.matches.entry(slot).or_default().extend(matches);
        }
        if earlier == later {
            return;
        }
        if parts.is_none() && self.header.placements().seed().is_some() {
            self.takings = None;
        }
        if let (Some(takings), Some(parts)) = (&mut self.takings, parts) {
            takings[earlier].add(parts, true, *rounds, *points);
            takings[later].add(parts, false, *rounds, *points);
        }
    }

    pub(super) fn has_pspace(&self) -> bool {
        !self.matches.is_empty()
    }

    /// Half of the interval of a warrior's score, or of its lead over another, once they have played everyone.
    pub(crate) fn margin(&self, warrior: usize, other: Option<usize>) -> Option<f64> {
        let (Header { rounds, points, is_exact, warriors, .. }, takings) = (&self.header, self.takings.as_ref()?);
        let rest = (0..warriors.len()).filter(|each| *each != warrior && Some(*each) != other);
        let against_the_rest = |own| rest.clone().map(move |opponent| self.luck(own, opponent, false));
        let mut luck: Luck = [warrior].into_iter().chain(other).flat_map(against_the_rest).sum();
        other.into_iter().for_each(|other| luck = luck + self.luck(warrior, other, true));
        if self.header.placements().seed().is_some() && !is_exact {
            luck = luck + takings[warrior].less(other.map(|other| takings[other]).unwrap_or_default()).luck(*rounds);
        }
        Some(luck.margin(warriors.len() - 1, *points))
    }

    /// What a pair has of its own, in the warrior's points or in its lead over the opponent's.
    fn luck(&self, warrior: usize, opponent: usize, is_lead: bool) -> Luck {
        self.luck_at(self.header.placements(), warrior, opponent, is_lead)
    }

    /// Of a pair's mean points a round, or of the lead in them, as if no other pair shared its placements.
    pub(crate) fn variance(&self, warrior: usize, opponent: usize, is_lead: bool) -> f64 {
        let variance = self.luck_at(Placements::USUAL, warrior, opponent, is_lead).variance(self.header.points);
        if warrior == opponent { variance / 4.0 } else { variance }
    }

    /// A self-fight has the points of both sides.
    fn luck_at(&self, placements: Placements, warrior: usize, opponent: usize, is_lead: bool) -> Luck {
        let (earlier, later) = (warrior.min(opponent), warrior.max(opponent));
        let [win, tie] = [self.header.points.win, self.header.points.tie].map(i64::from);
        let worth = match (is_lead, warrior == earlier) {
            _ if warrior == opponent => [win, win, 2 * tie],
            (true, _) => [win, -win, 0],
            (false, true) => [win, 0, tie],
            (false, false) => [0, win, tie],
        };
        let whole = [self.record(earlier, later).unwrap_or_default()];
        let matches = self.matches.get(&self.slot(earlier, later)).map_or(&whole[..], Vec::as_slice);
        let matches: Vec<_> = matches.iter().map(|record| Sample::of(*record, worth)).collect();
        Luck::of_pair(&matches, placements, self.header.different_rounds())
    }

    /// The best first, each by the pairs that it has played. One that has played none is not among them.
    pub fn ranking(&self) -> Vec<Placing> {
        let warriors = 0..self.header.warriors.len();
        let placing = |warrior| {
            let duels: Vec<_> = warriors.clone().filter_map(|opponent| self.get(warrior, opponent)).collect();
            let record = duels.iter().copied().sum();
            let (worth, is_finished) = (self.header.points, duels.len() + 1 == warriors.len());
            // Equal scores must be equal numbers, in whatever order they were summed.
            let score = Rounded(mean_score(&duels, worth)).without_noise();
            let margin = is_finished.then(|| self.margin(warrior, None)).flatten();
            let interval = margin.map(|margin| [(score - margin).max(0.0), (score + margin).min(worth.ceiling())]);
            (!duels.is_empty()).then_some(Placing { rank: 1, warrior, record, score, interval, worth: None })
        };
        let score = |placing: &Placing| placing.score;
        let mut ranking: Vec<_> = warriors.clone().filter_map(placing).collect();
        ranking.order_by(|left, right| score(right).total_cmp(&score(left)));
        for index in 1..ranking.len() {
            let above = ranking[index - 1];
            ranking[index].rank = if score(&above) == score(&ranking[index]) { above.rank } else { index + 1 };
        }
        ranking
    }
}
