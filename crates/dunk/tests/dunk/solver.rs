use corelab_dunk::machine::{EndingKind, Instruction, Obstacle, Registers, Run, Verification};
use corelab_dunk::solve::{Answer, solve};

use crate::{instructions, program, random_instruction, random_program, winnable_starts};

// Raise these, in a release build, for a deeper check of the search's short cuts.
const ROUNDS: usize = 24;
const CLIMBING_STEPS: usize = 400;

fn passes(program: &[Instruction], tasks: &[Registers]) -> bool {
    tasks.iter().all(|task| Run::of(program, *task).has_scored())
}

/// The program and the proved bound, once every program of up to `lines` has been tried.
fn solve_within(tasks: &[Registers], lines: usize) -> (Vec<Instruction>, usize) {
    let Answer::Solved { program, at_least } = solve(tasks, &[], lines, &mut |now| now.at_least <= lines) else {
        panic!()
    };
    assert!(passes(&program, tasks), "{program:?} fails in {tasks:?}");
    (program, at_least)
}

/// A program found by hill climbing, which shares nothing with the solver, and the tasks that it passes.
fn climbed(random: &mut fastrand::Rng, length: u8) -> (Vec<Instruction>, Vec<Registers>) {
    let sample = random.choose_multiple(winnable_starts(), 16);
    let passed = |program: &[Instruction]| -> Vec<_> {
        sample.iter().copied().filter(|task| passes(program, &[*task])).collect()
    };
    let mut best = (random_program(random, length), Vec::new());
    for _ in 0..CLIMBING_STEPS {
        let mut mutant = best.0.clone();
        mutant[random.usize(..usize::from(length))] = random_instruction(random, length);
        let tasks = passed(&mutant);
        if tasks.len() >= best.1.len() {
            best = (mutant, tasks);
        }
    }
    best
}

#[test]
fn no_program_that_passes_is_shorter_than_the_proved_minimum() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut lengths = [0; 6];
    for round in 0..ROUNDS {
        let (rival, tasks) = climbed(&mut random, 2 + (round % 4) as u8);
        let (found, at_least) = solve_within(&tasks, rival.len());
        assert!(found.len() == at_least && at_least <= rival.len(), "{found:?} for {rival:?}");
        lengths[at_least] += usize::from(at_least == rival.len());
    }
    assert!(lengths[2..=3].iter().all(|count| *count > 0), "too few rivals were minimal: {lengths:?}");
}

#[test]
fn a_proof_that_three_lines_are_needed_agrees_with_trying_every_pair() {
    let tasks = [[7, 3, 1, 5, 7], [3, 6, 0, 2, 3], [3, 7, 0, 1, 3], [6, 5, 0, 4, 6]].map(Registers::start);
    assert_eq!(solve_within(&tasks, 3).1, 3);
    let all = instructions(2);
    assert!(!all.iter().any(|first| all.iter().any(|second| passes(&[*first, *second], &tasks))));
}

#[test]
fn a_search_that_is_stopped_at_once_still_wins_every_start_that_can_be_won() {
    let tasks: Vec<Registers> = winnable_starts().collect();
    let Answer::Solved { program, at_least } = solve(&tasks, &[], 100, &mut |_| false) else { panic!() };
    assert_eq!(Verification::of(&program).count(EndingKind::Scored), tasks.len());
    assert!(at_least < program.len());
}

#[test]
fn the_users_own_program_is_kept_if_it_is_minimal_and_ignored_if_it_fails() {
    let tasks = [Registers::start([3, 5, 0, 4, 3]), Registers::start([3, 6, 0, 4, 3])];
    let own = program("MV G2,7\nPS");
    for given in [&own[..], &own[..1]] {
        assert_eq!(solve(&tasks, given, 100, &mut |_| true), Answer::Solved { program: own.clone(), at_least: 2 });
    }
}

#[test]
fn an_unwinnable_task_is_named_without_a_search() {
    let tasks = [[3, 5, 0, 4, 3], [0, 1, 4, 3, 0]].map(Registers::start);
    assert_eq!(solve(&tasks, &[], 100, &mut |_| panic!()), Answer::Unwinnable(1, Obstacle::Wall(3)));
}
