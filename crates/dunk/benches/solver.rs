//! How long the solver takes to settle whether five lines are enough: `cargo bench -p corelab-dunk`.

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "a benchmark is its own host")]

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use corelab_dunk::machine::Register::{BB, R1, R2};
use corelab_dunk::machine::{EndingKind, Instruction, Registers, Verification, all_starts};
use corelab_dunk::solve::{Answer, solve};

const PUZZLES: usize = 300;
const LINES: usize = 5;

type Times = BTreeMap<&'static str, Vec<Duration>>;

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut times = Times::new();
    for puzzle in 0..PUZZLES {
        // With fewer opponents ahead, more lines are free to be anything, and the search is wider.
        let ahead = |start: &Registers| [R1, R2].iter().filter(|opponent| start[**opponent] > start[BB]).count();
        let pool = all_starts().filter(|start| start.obstacle().is_none() && ahead(start) <= puzzle % 3);
        let count = random.usize(2..=8);
        let mut tasks = random.choose_multiple(pool, count);
        if let Some(program) = measure(&tasks, "2 to 8 tasks, 5 lines found and proved", &mut times) {
            tasks.extend(Verification::of(&program).starts_with(EndingKind::Scored));
            measure(&tasks, "every start that such a solution wins, 5 lines found and proved", &mut times);
        }
    }
    for (kind, mut times) in times {
        times.sort();
        let count = times.len();
        println!("{kind}: median {:.2?}, slowest {:.2?} of {count}", times[count / 2], times[count - 1]);
    }
}

/// Records the time unless fewer lines are enough, and gives a solution of exactly that many.
fn measure(tasks: &[Registers], kind_if_found: &'static str, times: &mut Times) -> Option<Vec<Instruction>> {
    let began = Instant::now();
    let Answer::Solved { program, at_least } = solve(tasks, &[], LINES, &mut |now| now.at_least <= LINES) else {
        unreachable!("every task can be won")
    };
    let kind = [kind_if_found, "2 to 8 tasks, every program of 5 lines ruled out"][at_least.checked_sub(LINES)?.min(1)];
    times.entry(kind).or_default().push(began.elapsed());
    (at_least == LINES).then_some(program)
}
