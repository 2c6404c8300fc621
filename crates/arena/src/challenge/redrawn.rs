//! Luck in a ranking by removal. There any pair's result can change any place, so no one gap has an interval. Instead
//! all scores are drawn again, each within its own luck, to see how often the order comes out otherwise.

use std::f64::consts::TAU;

use rayon::prelude::*;

use super::Challenge;
use super::outcome::{Confidence, Outcome};
use crate::Random;
use crate::tournament::{Standings, Table};

const DRAWS: usize = 200;

pub(super) fn by_removal(challenge: &Challenge<'_>, confidence: Confidence) -> Outcome {
    let (standings, challenger) = (&challenge.tournament.standings, challenge.challenger());
    let (table, mut gaps) = (Table::new(standings, challenge.ranking), vec![(0.0, false); challenger + 1]);
    // The last gap that two warriors have is the one at which the lower is removed.
    let ranking = standings.ranking_by_removal(&table, |removal| {
        for &other in removal.left.iter().filter(|_| removal.left.last() == Some(&challenger)) {
            gaps[other].0 = (removal.worth(challenger) - removal.worth(other)).abs();
        }
    });
    let (actual, wobbles) = (places(ranking.iter().map(|placing| placing.warrior)), wobbles(challenge));
    let draw = |number| places(redrawn(&table, &wobbles, standings, number).order(|_| ()).into_iter());
    let draws: Vec<_> = (0..DRAWS as u64).into_par_iter().map(draw).collect();
    // So many draws may differ on either side before the result is in doubt.
    let tail = if confidence == Confidence::Cautious { DRAWS / 200 } else { DRAWS / 40 };

    let mut ranks: Vec<_> = draws.iter().map(|drawn| drawn[challenger] + 1).collect();
    ranks.sort_unstable();
    let rank = actual[challenger] + 1;
    let (possible_ranks, mut doubts) = ([ranks[tail].min(rank), ranks[DRAWS - 1 - tail].max(rank)], Vec::new());
    for other in 0..challenger {
        let is_above = |places: &[usize]| places[other] < places[challenger];
        let swaps = draws.iter().filter(|drawn| is_above(drawn) != is_above(&actual)).count();
        gaps[other].1 = swaps > tail;
        // Several rare swaps can leave the rank in doubt, where no one of them does.
        if swaps > 0 && possible_ranks != [rank; 2] {
            doubts.push([challenger, other]);
        }
    }
    let stays = |places: &[usize], warrior: usize| places[warrior] < challenge.entry.places;
    for leaver in (0..challenger).filter(|&warrior| !stays(&actual, warrior)) {
        let spared: Vec<_> = draws.iter().filter(|drawn| stays(drawn, leaver)).collect();
        let goes_instead = |&other: &usize| stays(&actual, other) && spared.iter().any(|drawn| !stays(drawn, other));
        if spared.len() > tail {
            doubts.extend((0..=challenger).filter(goes_instead).map(|other| [leaver, other]));
        }
    }
    Outcome { ranking, gaps, doubts, possible_ranks }
}

/// By warrior, from 0.
fn places(order: impl ExactSizeIterator<Item = usize>) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    order.enumerate().for_each(|(place, warrior)| places[warrior] = place);
    places
}

/// How far luck moves the two scores of a pair.
struct Wobble {
    warriors: [usize; 2],
    deviations: [f64; 2],
    /// Mostly near -1, since what one wins the other loses.
    correlation: f64,
}

fn wobbles(challenge: &Challenge<'_>) -> Vec<Wobble> {
    let standings = &challenge.tournament.standings;
    let (count, ceiling) = (challenge.challenger() + 1, standings.header().points.ceiling());
    // A pair of one round has no variance to go by.
    let deviation = |own, other, is_lead| (standings.variance(own, other, is_lead).sqrt() * 100.0).min(ceiling);
    // With a seed the pairs share their luck, so each warrior's is widened until it fills the interval of its score.
    let widening = |own| {
        let apart: f64 =
            (0..count).filter(|other| *other != own).map(|other| deviation(own, other, false).powi(2)).sum();
        let together = standings.margin(own, None).unwrap_or_default().min(ceiling) / 1.96 * (count - 1) as f64;
        if apart > 0.0 { (together / apart.sqrt()).max(1.0) } else { 1.0 }
    };
    let widenings: Vec<f64> = (0..count).map(widening).collect();
    let wobble = |(earlier, later)| {
        let (one, other) = (deviation(earlier, later, false), deviation(later, earlier, false));
        let covariance = (one.powi(2) + other.powi(2) - deviation(earlier, later, true).powi(2)) / 2.0;
        (one > 0.0 && other > 0.0).then(|| Wobble {
            warriors: [earlier, later],
            deviations: [one * widenings[earlier], other * widenings[later]],
            correlation: (covariance / (one * other)).clamp(-1.0, 1.0),
        })
    };
    challenge.pairs().filter_map(wobble).collect()
}

fn redrawn(table: &Table, wobbles: &[Wobble], standings: &Standings, number: u64) -> Table {
    let (mut drawn, mut random) = (table.clone(), Random::from_numbers([number]));
    let ceiling = standings.header().points.ceiling() * table.units;
    let mut uniform = || ((random.bits() >> 11) + 1) as f64 / (1u64 << 53) as f64;
    for &Wobble { warriors: [earlier, later], deviations, correlation } in wobbles {
        // Box and Muller's two normal numbers, at the angle that gives them this correlation.
        let (radius, angle) = ((-2.0 * uniform().ln()).sqrt(), TAU * uniform());
        let shifts = [deviations[0] * angle.cos(), deviations[1] * (angle - correlation.acos()).cos()];
        for ((own, other), shift) in [(earlier, later), (later, earlier)].into_iter().zip(shifts) {
            let score = table.rows[own][other] as f64 + radius * shift * table.units;
            drawn.rows[own][other] = score.clamp(0.0, ceiling).round() as i64;
        }
    }
    drawn
}
