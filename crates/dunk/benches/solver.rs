//! How long the solver takes to settle whether five lines are enough: `cargo bench -p corelab-dunk`.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use corelab_dunk::machine::{Outcome, Registers, Verification, all_starts};
use corelab_dunk::solve::{Answer, solve};

const PUZZLES: usize = 40;
const LINES: usize = 5;

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let winnable: Vec<Registers> = all_starts().filter(|start| start.obstacle().is_none()).collect();
    let mut times: BTreeMap<&str, Vec<Duration>> = BTreeMap::new();
    let mut timed = |tasks: &[Registers], kind_if_solved| {
        let began = Instant::now();
        let Answer::Solved { program, at_least } = solve(tasks, &[], LINES, &mut |now| now.at_least <= LINES) else {
            unreachable!("every task can be won")
        };
        let kind = [kind_if_solved, "2 to 5 tasks, proved to need more than 5 lines"]
            .get(at_least.checked_sub(LINES)?)
            .copied()?;
        times.entry(kind).or_default().push(began.elapsed());
        (at_least == LINES).then_some(program)
    };
    for _ in 0..PUZZLES {
        let count = random.usize(2..=5);
        let mut tasks = random.choose_multiple(winnable.iter().copied(), count);
        if let Some(program) = timed(&tasks, "2 to 5 tasks, 5 lines found and proved") {
            tasks.extend(Verification::of(&program).starts_with(Outcome::Scored));
            timed(&tasks, "every start that such a solution wins, 5 lines found and proved");
        }
    }
    for (kind, mut times) in times {
        times.sort();
        let count = times.len();
        println!("{kind}: median {:.2?}, slowest {:.2?} of {count}", times[count / 2], times[count - 1]);
    }
}
