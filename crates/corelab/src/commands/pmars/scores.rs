//! Results in pMARS's formats.

use corelab_arena::battle::score;
use corelab_mars::{Results, Tally};
use corelab_redcode::{Assembly, PMARS_VERSION};

pub struct Scores<'a> {
    tallies: &'a [Tally],
    scores: Vec<i128>,
    /// The warriors as they are listed.
    order: Vec<usize>,
}

impl<'a> Scores<'a> {
    pub fn new(results: &'a Results, points: &[i64], by_score: bool) -> Self {
        let tallies = results.tallies();
        let scores: Vec<i128> = tallies.iter().map(|tally| score(tally, points)).collect();
        let mut order: Vec<usize> = (0..tallies.len()).collect();
        if by_score {
            order.sort_by_key(|warrior| std::cmp::Reverse(scores[*warrior]));
        }
        Self { tallies, scores, order }
    }

    pub fn standard(&self, assemblies: &[Assembly]) -> String {
        let mut lines = Vec::new();
        for &warrior in &self.order {
            lines.push(format!("{} scores {}", assemblies[warrior].pmars_title(), self.scores[warrior]));
            if self.order.len() > 2 {
                lines.push(format!("  Results: {}", counts(&self.tallies[warrior])));
            }
        }
        if let [first, _] = self.order[..] {
            let tally = &self.tallies[first];
            lines.push(format!("Results: {} {} {}", tally.wins(), tally.losses(), tally.ties()));
        }
        lines.join("\n")
    }

    pub fn koth(&self) -> String {
        let line = |(tally, score): (&Tally, &i128)| match self.tallies.len() {
            2 => format!("{} {}", tally.wins(), tally.ties()),
            _ => format!("{score} {}", counts(tally)),
        };
        self.tallies.iter().zip(&self.scores).map(line).collect::<Vec<_>>().join("\n")
    }

    /// The exit code for `-Q`.
    pub fn answer(&self, query: u32) -> u8 {
        let listed = |place: u32| self.order.get(place.checked_sub(1)? as usize).copied();
        let answer = match query {
            1000 => Some(PMARS_VERSION as u8),
            100.. => listed(query - 100).map(|warrior| warrior as u8 + 1),
            _ => listed(query).map(|warrior| self.scores[warrior] as u8),
        };
        answer.unwrap_or(u8::MAX)
    }
}

fn counts(tally: &Tally) -> String {
    let counts: Vec<String> = tally.survived().iter().chain([&tally.losses()]).map(u64::to_string).collect();
    counts.join(" ")
}
