//! Finding a shortest program that passes a set of tasks.

mod candidates;
mod needs;
mod search;
mod shrink;

use crate::machine::{Instruction, Obstacle, Registers, Run};
pub(crate) use candidates::Candidates;
pub(crate) use search::{Interrupted, Search};

/// What the search knows so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Every program with fewer lines has been ruled out.
    pub at_least: usize,
    /// The length of the shortest solution so far.
    pub best: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// No program can win the task with this index.
    Unwinnable(usize, Obstacle),
    /// The shortest program found, and the length below which there is none. It is proved minimal
    /// when the two agree. It exceeds the line limit if nothing shorter was found.
    Solved { program: Vec<Instruction>, at_least: usize },
}

/// Searches until it has a proof, or has ruled out all programs within `max_lines`, or `keep_going`
/// says no. That is asked many times a second. `own` is a program to improve on, if it passes.
pub fn solve(
    tasks: &[Registers],
    own: &[Instruction],
    max_lines: usize,
    keep_going: &mut dyn FnMut(Progress) -> bool,
) -> Answer {
    if let Some((index, obstacle)) = tasks.iter().enumerate().find_map(|(index, task)| Some((index, task.obstacle()?)))
    {
        return Answer::Unwinnable(index, obstacle);
    }
    let passes = |program: &[Instruction]| Run::of_each(program, tasks.iter().copied()).iter().all(Run::has_scored);
    if passes(&[]) {
        return Answer::Solved { program: Vec::new(), at_least: 0 };
    }
    let universal = crate::assemble(include_str!("universal.dunk"), None, &corelab_base::MemoryFiles::default())
        .program
        .expect("a test assembles it");
    let best = if own.len() <= universal.len() && passes(own) { own.to_vec() } else { universal };
    let mut solver = Solver { search: Search::new(tasks), best, at_least: 1, keep_going };
    // However far it gets, `best` passes and `at_least` is proved.
    let _ = solver.improve(max_lines);
    Answer::Solved { program: solver.best, at_least: solver.at_least }
}

struct Solver<'a> {
    search: Search,
    best: Vec<Instruction>,
    at_least: usize,
    keep_going: &'a mut dyn FnMut(Progress) -> bool,
}

impl Solver<'_> {
    /// Closes in from both sides, with the cheapest efforts first.
    fn improve(&mut self, max_lines: usize) -> Result<(), Interrupted> {
        for (length, rewritten) in [(4, 2), (5, 3)] {
            self.exhaust_up_to(length)?;
            self.shrink(self.best.clone(), rewritten)?;
        }
        self.exhaust_up_to(max_lines)
    }

    /// Tries every program of each length in turn.
    fn exhaust_up_to(&mut self, length: usize) -> Result<(), Interrupted> {
        while self.at_least <= length && self.at_least < self.best.len() {
            let lines = (0..self.at_least).map(|line| Candidates::useful(line, self.at_least)).collect();
            match self.complete(lines)? {
                Some(program) => self.best = program,
                None => self.at_least += 1,
            }
        }
        Ok(())
    }

    fn complete(&mut self, lines: Vec<Candidates>) -> Result<Option<Vec<Instruction>>, Interrupted> {
        let progress = Progress { at_least: self.at_least, best: self.best.len() };
        self.search.complete(lines, &mut || (self.keep_going)(progress))
    }
}
