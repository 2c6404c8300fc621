//! Scored warriors in order, each compared with the best of its hill.

use corelab_base::Order;

use crate::Estimate;
use crate::bench::{Performance, Report};

/// The rounds of only so many are kept, so that a large population takes little memory.
const MOST_COMPARED: usize = 500;

/// `T` is what the caller wants to show of a warrior.
pub struct Ranking<T> {
    /// In the order in which they first came.
    hills: Vec<(&'static str, Vec<Member<T>>)>,
}

struct Member<T> {
    shown: T,
    score: f64,
    performance: Option<Performance>,
}

pub struct Placed<T> {
    pub shown: T,
    /// On its hill, from 1. Equal scores share one.
    pub rank: usize,
    /// Its score less the best one, from paired rounds. `None` for the best itself, for a warrior that met other
    /// opponents, and far down the ranking.
    pub behind: Option<Estimate>,
}

impl<T> Default for Ranking<T> {
    fn default() -> Self {
        Self { hills: Vec::new() }
    }
}

impl<T> Ranking<T> {
    pub fn add(&mut self, report: Report, shown: T) {
        let place = self.hills.iter().position(|(hill, _)| *hill == report.hill).unwrap_or_else(|| {
            self.hills.push((report.hill, Vec::new()));
            self.hills.len() - 1
        });
        let members = &mut self.hills[place].1;
        members.push(Member { shown, score: report.score.without_noise(), performance: Some(report.performance) });
        if members.len().is_multiple_of(MOST_COMPARED) {
            sort(members);
        }
    }

    /// Hill by hill, the best first.
    pub fn finish(self) -> Vec<Placed<T>> {
        let mut placed: Vec<Placed<T>> = Vec::new();
        for (_, mut members) in self.hills {
            sort(&mut members);
            let (best, mut rank, mut above) = (members[0].performance.take(), 0, f64::NAN);
            for (place, Member { shown, score, performance }) in (1..).zip(members) {
                (rank, above) = (if score == above { rank } else { place }, score);
                let pair = performance.zip(best.as_ref()).filter(|(own, best)| own.has_met_the_same_as(best));
                placed.push(Placed { shown, rank, behind: pair.map(|(own, best)| own.lead_over(best)) });
            }
        }
        placed
    }
}

/// Of equals, the earlier file stays first.
fn sort<T>(members: &mut [Member<T>]) {
    members.order_by(|one, other| other.score.total_cmp(&one.score));
    members.iter_mut().skip(MOST_COMPARED).for_each(|member| member.performance = None);
}
