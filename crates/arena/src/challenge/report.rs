use serde::Serialize;

use super::Challenge;
use crate::tournament::{Placing, Ranked};
use crate::{LeftOut, Placements, Record, Rounded};

#[derive(Clone, Debug, Serialize)]
pub struct Report<'a> {
    #[serde(flatten)]
    pub challenger: Ranked<'a>,
    /// With the challenger.
    pub entrants: usize,
    /// The file that comes last, unless that is the challenger.
    pub pushes_off: Option<&'a str>,
    /// The nearest warrior with a higher score.
    pub above: Option<Gap<'a>>,
    /// The next in the ranking.
    pub below: Option<Gap<'a>>,
    /// The lowest of the others, which it must pass to get on.
    pub last: Gap<'a>,
    pub hill: &'a str,
    /// Of each pair, before any played on.
    pub rounds: u32,
    #[serde(flatten)]
    pub placements: Placements,
    pub every_placement: bool,
    /// Those that were played where the verdict was close, and how many were allowed.
    pub further_rounds: u64,
    pub budget: u64,
    /// Luck cannot explain its rank, nor whom it pushes off.
    pub is_settled: bool,
    /// The best and the worst that luck could explain.
    pub possible_ranks: [usize; 2],
    pub pairs: usize,
    pub pairs_cached: usize,
    /// The best first.
    pub ranking: Vec<Duel<'a>>,
    pub left_out: &'a [LeftOut],
}

/// How far another warrior's score is from the challenger's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Gap<'a> {
    pub rank: usize,
    pub file: &'a str,
    pub name: &'a str,
    pub points: Rounded,
    pub may_be_luck: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Duel<'a> {
    #[serde(flatten)]
    pub ranked: Ranked<'a>,
    /// The challenger's rounds against this one. `None` in its own row.
    pub challenger: Option<Record>,
}

impl Challenge<'_> {
    /// `None` until every pair is played.
    pub fn report(&self) -> Option<Report<'_>> {
        let (standings, challenger) = (&self.tournament.standings, self.challenger());
        let (header, ranking) = (standings.header(), standings.ranking());
        let place = ranking.iter().position(|placing| placing.warrior == challenger);
        let place = place.filter(|_| standings.pairs_played() == standings.pairs())?;
        let own = ranking[place];
        let gap = |other: &Placing| {
            let Ranked { rank, file, name, .. } = standings.ranked(other);
            let (points, may_be_luck) = (Rounded((other.score - own.score).abs()), self.is_close(&own, other, 1.0));
            Gap { rank, file, name, points, may_be_luck }
        };
        let duel = |placing| Duel {
            ranked: standings.ranked(placing),
            challenger: standings.get(challenger, placing.warrior),
        };
        let last = gap(ranking.iter().rfind(|placing| placing.warrior != challenger)?);
        let doubts = self.doubts(&ranking, 1.0);
        let close = || ranking.iter().filter(|other| doubts.contains(&[challenger, other.warrior]));
        let above = close().filter(|other| other.rank < own.rank).count();
        Some(Report {
            challenger: standings.ranked(&own),
            entrants: ranking.len(),
            pushes_off: (place + 1 < ranking.len()).then_some(last.file),
            above: ranking.iter().rfind(|placing| placing.rank < own.rank).map(gap),
            below: ranking.get(place + 1).map(gap),
            last,
            hill: &header.hill,
            rounds: header.rounds,
            placements: header.placements(),
            every_placement: header.every_placement,
            further_rounds: self.spent,
            budget: self.budget,
            is_settled: doubts.is_empty(),
            possible_ranks: [own.rank - above, own.rank + close().count() - above],
            pairs: standings.pairs(),
            pairs_cached: self.pairs_cached,
            ranking: ranking.iter().map(duel).collect(),
            left_out: &header.left_out,
        })
    }
}
