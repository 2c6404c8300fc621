//! Which of the three ways to change the court a program cannot do without.

use std::collections::HashSet;

use super::Candidates;
use crate::machine::{BASKET, Instruction, Register, Registers, Value};

/// A set of actions has bit 0 for moving G1, bit 1 for moving G2 and bit 2 for passing.
const ACTION_SETS: std::ops::Range<u8> = 0..8;

/// The sets of actions that are enough to win, one bit each.
#[derive(Clone, Copy, Debug)]
pub struct Needs(u8);

impl Needs {
    pub fn of(tasks: &[Registers]) -> Self {
        let is_enough = |actions: &u8| tasks.iter().all(|task| can_win(*task, *actions));
        Self(ACTION_SETS.filter(is_enough).fold(0, |all, actions| all | 1 << actions))
    }

    /// The fewest lines that can meet them.
    pub fn lines(self) -> u32 {
        ACTION_SETS.filter(|actions| self.0 & 1 << actions != 0).map(u8::count_ones).min().unwrap_or(u32::MAX)
    }

    /// Whether each action of some sufficient set can still have a line to itself.
    pub fn can_be_met(self, lines: &[Candidates]) -> bool {
        let available = lines.iter().fold(1_u8, |sets, line| {
            let with =
                |is_able: bool, lacking_it: u8, action: u8| if is_able { (sets & lacking_it) << action } else { 0 };
            sets | with(line.can_write(Register::G1), 0b0101_0101, 1)
                | with(line.can_write(Register::G2), 0b0011_0011, 2)
                | with(line.can_pass(), 0b0000_1111, 4)
        });
        available & self.0 != 0
    }
}

fn can_win(task: Registers, actions: u8) -> bool {
    let moves = |player| (0..=BASKET).map(move |to| Instruction::Move(player, Value::Number(to)));
    let allowed =
        moves(Register::G1).filter(|_| actions & 1 != 0).chain(moves(Register::G2).filter(|_| actions & 2 != 0));
    let allowed = allowed.chain((actions & 4 != 0).then_some(Instruction::Pass));
    let (mut seen, mut pending) = (HashSet::from([task]), vec![task]);
    while let Some(court) = pending.pop() {
        if court[Register::BB] == BASKET {
            return true;
        }
        for instruction in allowed.clone() {
            let mut next = court;
            if next.execute(instruction).is_ok() && seen.insert(next) {
                pending.push(next);
            }
        }
    }
    false
}
