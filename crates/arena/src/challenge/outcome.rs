//! The order of a challenge's warriors, and which parts of it may be luck.

use super::Challenge;
use crate::tournament::Placing;

/// Gaps that are looked at after every stage need more to be left alone than those that are reported once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Confidence {
    /// 95%.
    Reported,
    /// About 99%.
    Cautious,
}

pub(super) struct Outcome {
    pub ranking: Vec<Placing>,
    /// By warrior, how far it is from the challenger, and whether their order may be luck.
    pub gaps: Vec<(f64, bool)>,
    /// The pairs of warriors whose order is in doubt, where that bears on the challenger's rank or on who stays.
    pub doubts: Vec<[usize; 2]>,
    pub possible_ranks: [usize; 2],
}

pub(super) fn by_average(challenge: &Challenge<'_>, confidence: Confidence) -> Outcome {
    let (standings, challenger) = (&challenge.tournament.standings, challenge.challenger());
    let (ranking, caution) = (standings.ranking(), if confidence == Confidence::Cautious { 1.3 } else { 1.0 });
    let is_close = |one: &Placing, other: &Placing| {
        let margin = standings.margin(one.warrior, Some(other.warrior));
        margin.is_none_or(|margin| (one.score - other.score).abs() < caution * margin)
    };
    let (mut gaps, mut doubts, mut possible_ranks) = (vec![(0.0, false); challenger + 1], Vec::new(), [1; 2]);
    let is_other = |placing: &&Placing| placing.warrior != challenger;
    if let Some(own) = ranking.iter().find(|placing| placing.warrior == challenger) {
        possible_ranks = [own.rank; 2];
        for other in ranking.iter().filter(is_other) {
            gaps[other.warrior] = ((own.score - other.score).abs(), is_close(own, other));
            if gaps[other.warrior].1 {
                doubts.push([challenger, other.warrior]);
                if other.rank < own.rank { possible_ranks[0] -= 1 } else { possible_ranks[1] += 1 }
            }
        }
    }
    let (staying, leaving) = ranking.split_at(challenge.entry.places.min(ranking.len()));
    for leaver in leaving.iter().filter(is_other) {
        let close = staying.iter().filter(is_other).filter(|other| is_close(leaver, other));
        doubts.extend(close.map(|other| [leaver.warrior, other.warrior]));
    }
    Outcome { ranking, gaps, doubts, possible_ranks }
}
