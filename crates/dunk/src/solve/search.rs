//! Runs the tasks on a program whose lines are still sets of instructions.
//!
//! A line is narrowed only when a task reaches it, and only as far as that state can tell its
//! candidates apart. So one path through the search stands for a great many programs.

use std::cmp::Reverse;

use corelab_base::Order;

use super::Candidates;
use super::needs::Needs;
use crate::machine::{BASKET, Instruction, Register, Registers, State};

/// The caller asked to stop.
#[derive(Clone, Copy, Debug)]
pub struct Interrupted;

/// A few milliseconds' work.
const STEPS_BETWEEN_QUESTIONS: u32 = 1 << 16;

pub struct Search {
    /// The most demanding first, since they rule out the most.
    tasks: Vec<Registers>,
    needs: Needs,
    lines: Vec<Candidates>,
    steps: u32,
}

/// How far the tasks have been run.
#[derive(Clone, Copy)]
struct Position {
    task: usize,
    state: State,
    /// Brent's test for an endless loop: a state seen earlier in this task, renewed each time
    /// `jumps_back` doubles.
    landmark: State,
    jumps_back: u32,
    /// Nothing has yet told D1 from D2, so a write to D2 would only mirror one to D1.
    spares_are_alike: bool,
}

impl Search {
    pub fn new(starts: &[Registers]) -> Self {
        let mut tasks = starts.to_vec();
        tasks.order_by_key(|task| Reverse(Needs::of(&[*task]).lines()));
        Self { tasks, needs: Needs::of(starts), lines: Vec::new(), steps: 0 }
    }

    /// A program that passes every task with one candidate from each line, if there is one. There must be a line.
    pub fn complete(
        &mut self,
        lines: Vec<Candidates>,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Vec<Instruction>>, Interrupted> {
        let spares_are_alike =
            lines.iter().enumerate().all(|(line, set)| *set == Candidates::useful(line, lines.len()));
        self.lines = lines;
        let state = State::at_start(self.tasks[0]);
        let start = Position { task: 0, state, landmark: state, jumps_back: 0, spares_are_alike };
        let is_found = self.needs.can_be_met(&self.lines) && self.explore(start, keep_going)?;
        Ok(is_found.then(|| self.lines.iter().map(|line| line.first()).collect()))
    }

    /// Whether the lines can be narrowed so that the rest of the tasks pass. If so they stay narrowed.
    fn explore(&mut self, mut at: Position, keep_going: &mut dyn FnMut() -> bool) -> Result<bool, Interrupted> {
        let first_unstarted = at.task + 1;
        'run: loop {
            self.steps = self.steps.wrapping_add(1);
            if self.steps.is_multiple_of(STEPS_BETWEEN_QUESTIONS) && !keep_going() {
                return Err(Interrupted);
            }
            let line = usize::from(at.state.line);
            // `advance` lets a task past the last line only if it scores.
            let Some(&candidates) = self.lines.get(line) else {
                let Some(task) = self.tasks.get(at.task + 1) else { return Ok(true) };
                let state = State::at_start(*task);
                at = Position { task: at.task + 1, state, landmark: state, jumps_back: 0, ..at };
                continue;
            };
            for (group, state) in candidates.split(at.state) {
                let Some(next) = self.advance(at, state) else { continue };
                // Recursing only where a line narrows keeps the stack shallow however long the tasks run.
                if group == candidates {
                    at = next;
                    continue 'run;
                }
                self.lines[line] = group;
                if self.needs.can_be_met(&self.lines) && self.explore(next, keep_going)? {
                    return Ok(true);
                }
            }
            self.lines[line] = candidates;
            // A task that failed one program will probably fail the next, so it goes ahead of those that passed.
            if at.task > first_unstarted {
                self.tasks[first_unstarted..=at.task].rotate_right(1);
            }
            return Ok(false);
        }
    }

    /// The position after a step to `state`, unless that is not worth following.
    #[inline]
    fn advance(&self, at: Position, state: State) -> Option<Position> {
        let registers = state.registers;
        let has_missed = usize::from(state.line) >= self.lines.len() && registers[Register::BB] != BASKET;
        if has_missed || state == at.landmark || (at.spares_are_alike && registers[Register::D2] != 0) {
            return None;
        }
        let mut next = Position { state, spares_are_alike: at.spares_are_alike && registers[Register::D1] == 0, ..at };
        if state.line <= at.state.line {
            next.jumps_back += 1;
            if next.jumps_back.is_power_of_two() {
                next.landmark = state;
            }
        }
        Some(next)
    }
}
