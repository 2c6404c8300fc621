use serde::Serialize;

use super::outcome::{Confidence, Outcome};
use super::{Challenge, Kills};
use crate::tournament::{Placing, Ranked, Ranking};
use crate::{LeftOut, Placements, Record, Rounded};

#[derive(Clone, Debug, Serialize)]
pub struct Report<'a> {
    #[serde(flatten)]
    pub challenger: Ranked<'a>,
    /// With the challenger.
    pub entrants: usize,
    /// How many of them may stay.
    pub places: usize,
    pub enters: bool,
    /// The file that comes last, if the challenger enters and no place is free.
    pub pushes_off: Option<&'a str>,
    #[serde(flatten)]
    pub kills: &'a Kills,
    pub ranked_by: Ranking,
    /// The nearest warrior with a higher rank.
    pub above: Option<Gap<'a>>,
    /// The next in the ranking.
    pub below: Option<Gap<'a>>,
    /// The lowest of the others. If it does not enter, the lowest that has a place.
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

/// How far another warrior's score is from the challenger's. In a ranking by removal, how far its worth was when the
/// lower of the two was removed.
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
        if standings.pairs_played() < standings.pairs() || standings.self_fights_lacking(self.ranking) > 0 {
            return None;
        }
        let Outcome { ranking, gaps, doubts, possible_ranks } = self.judge(Confidence::Reported);
        let place = ranking.iter().position(|placing| placing.warrior == challenger)?;
        let (header, own, places) = (standings.header(), ranking[place], self.entry.places);
        let gap = |other: &Placing| {
            let (Ranked { rank, file, name, .. }, (points, may_be_luck)) =
                (standings.ranked(other), gaps[other.warrior]);
            Gap { rank, file, name, points: Rounded(points), may_be_luck }
        };
        let duel = |placing| Duel {
            ranked: standings.ranked(placing),
            challenger: standings.get(challenger, placing.warrior),
        };
        let enters = place < places;
        let rivals = if enters { &ranking } else { &ranking[..places] };
        let last = gap(rivals.iter().rfind(|placing| placing.warrior != challenger)?);
        Some(Report {
            challenger: standings.ranked(&own),
            entrants: ranking.len(),
            places,
            enters,
            pushes_off: (enters && ranking.len() > places).then_some(last.file),
            kills: &self.entry.kills,
            ranked_by: self.ranking,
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
            possible_ranks,
            pairs: standings.pairs(),
            pairs_cached: self.pairs_cached,
            ranking: ranking.iter().map(duel).collect(),
            left_out: &header.left_out,
        })
    }
}
