//! A warrior that reads P-space may do something else after a win, a tie or a loss.

use std::fmt;
use std::str::FromStr;

use corelab_base::Order;
use corelab_base::wording::quoted;
use corelab_mars::{Opcode, Round, Settings, Warrior};
use serde::Serialize;
use ts_rs::TS;

use super::alone;

/// A switcher may change only after several losses.
const LONGEST_STREAK: usize = 8;
/// Warriors store their decisions at once, and a real round may end at any time.
const CYCLES_OF_AN_EARLIER_ROUND: u32 = 1000;

/// How a duel ended for a warrior. Its number is what the warrior then reads in cell 0 of its P-space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Loss = 0,
    Win = 1,
    Tie = 2,
}

impl Ending {
    const ALL: [Self; 3] = [Self::Win, Self::Tie, Self::Loss];

    pub fn of(round: &Round, warrior: usize) -> Self {
        Self::of_outcome(round.outcome(), warrior)
    }

    pub fn of_outcome(outcome: corelab_mars::Outcome, warrior: usize) -> Self {
        match (outcome.survived(warrior), outcome.survivors()) {
            (false, _) => Self::Loss,
            (true, 1) => Self::Win,
            (true, _) => Self::Tie,
        }
    }

    /// Such as `after a loss` and `after 3 losses in a row`.
    pub fn streak(self, rounds: usize) -> String {
        match (rounds, self) {
            (1, _) => format!("after a {self}"),
            (_, Self::Loss) => format!("after {rounds} losses in a row"),
            _ => format!("after {rounds} {self}s in a row"),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["loss", "win", "tie"][*self as usize])
    }
}

impl FromStr for Ending {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|ending| ending.to_string().eq_ignore_ascii_case(word));
        found.ok_or_else(|| format!("write `win`, `tie` or `loss`, not {}", quoted(word)))
    }
}

/// Each round from `first` on, before its first step, if every earlier one has this ending. The warrior is alone.
pub(crate) fn rounds_after(first: Round, ending: Ending) -> impl Iterator<Item = Round> {
    std::iter::successors(Some(first.clone()), move |earlier| {
        let (mut earlier, mut next) = (earlier.clone(), first.clone());
        while earlier.steps() < CYCLES_OF_AN_EARLIER_ROUND.into() && earlier.step(&mut ()) {}
        next.inherit_pspace(&earlier);
        next.set_pspace(0, 0, ending as u32);
        Some(next)
    })
}

/// The rounds that follow a streak of one ending, each with that ending and the streak's length, the shortest first.
/// There are none if the warrior cannot read P-space.
pub(crate) fn later_rounds(settings: Settings, warrior: &Warrior) -> Vec<(Ending, usize, Round)> {
    let reads_pspace = warrior.code.iter().any(|instruction| instruction.opcode == Opcode::Ldp);
    let Some(first) = reads_pspace.then(|| alone(settings, warrior)).flatten() else { return Vec::new() };
    let mut all: Vec<(Ending, usize, Round)> = Vec::new();
    for ending in Ending::ALL {
        for (streak, round) in rounds_after(first.clone(), ending).enumerate().skip(1).take(LONGEST_STREAK) {
            // From here on they would repeat.
            if all.iter().any(|(.., known)| *known == round) {
                break;
            }
            all.push((ending, streak, round));
        }
    }
    all.order_by_key(|(_, streak, _)| *streak);
    all
}
