//! Results in pMARS's formats.

use corelab_mars::{Results, Tally};
use corelab_redcode::{Assembly, PMARS_VERSION, evaluate_formula};
use corelab_source::wording;

use crate::failure::{Failure, Outcome};

/// What a round is worth to each of 1, 2 and so on up to all survivors.
pub fn points(formula: Option<&str>, warriors: usize) -> Outcome<Vec<i64>> {
    let all = warriors as i64;
    let worth = |survivors| match formula {
        None => Ok((all * all - 1) / survivors),
        Some(formula) => evaluate_formula(formula, &[('W', all), ('S', survivors)])
            .map_err(|reason| Failure::usage(format_args!("bad score formula {}: {reason}", wording::quoted(formula)))),
    };
    (1..=all).map(worth).collect()
}

pub struct Scores<'a> {
    tallies: &'a [Tally],
    scores: Vec<i128>,
    /// The warriors as they are listed.
    order: Vec<usize>,
}

impl<'a> Scores<'a> {
    pub fn new(results: &'a Results, points: &[i64], by_score: bool) -> Self {
        let tallies = results.tallies();
        let score = |tally: &Tally| {
            tally.survived().iter().zip(points).map(|(rounds, worth)| i128::from(*rounds) * i128::from(*worth)).sum()
        };
        let scores: Vec<i128> = tallies.iter().map(score).collect();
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
