//! Playing one program from many states. A run that meets an earlier one ends as that did, so a long
//! loop is followed once and not from every start.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use foldhash::fast::FixedState;

use super::{Ending, Instruction, Run, State};

pub(super) struct Runner<'a> {
    program: &'a [Instruction],
    runs: Vec<Run>,
    /// Every loop has a backward jump, so only the starts and the states after those jumps are here.
    visits: HashMap<State, Visit, FixedState>,
}

/// The first time that a state was reached.
#[derive(Clone, Copy)]
struct Visit {
    /// An index into the runs.
    run: u32,
    steps: u32,
    last_line: Option<u8>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a [Instruction]) -> Self {
        Self { program, runs: Vec::new(), visits: HashMap::default() }
    }

    pub fn run(&mut self, start: State) -> Run {
        let run = self.follow(start);
        self.runs.push(run);
        run
    }

    fn follow(&mut self, mut state: State) -> Run {
        let mut now = Visit { run: self.runs.len() as u32, steps: 0, last_line: None };
        loop {
            if now.last_line.is_none_or(|line| state.line <= line) {
                match self.visits.entry(state) {
                    Entry::Vacant(entry) => _ = entry.insert(now),
                    Entry::Occupied(entry) => {
                        let earlier = *entry.get();
                        return self.finish(state, earlier, now);
                    }
                }
            }
            if usize::from(state.line) < self.program.len() {
                (now.steps, now.last_line) = (now.steps + 1, Some(state.line));
            }
            match state.step(self.program) {
                Ok(next) => state = next,
                Err(ending) => return now.ended(ending, state),
            }
        }
    }

    /// The whole of the present run, which has come to a state that was visited before.
    fn finish(&self, state: State, earlier: Visit, now: Visit) -> Run {
        let Some(&known) = self.runs.get(earlier.run as usize) else {
            return now.ended(Ending::Endless { period: now.steps - earlier.steps }, state);
        };
        let remaining = known.steps - earlier.steps;
        match known.ending {
            // It has joined the loop midway, so this is the state that it repeats first.
            Ending::Endless { period } if remaining < period => {
                Visit { steps: now.steps + period, ..earlier }.ended(known.ending, state)
            }
            _ => Run { steps: now.steps + remaining, ..known },
        }
    }
}

impl Visit {
    fn ended(self, ending: Ending, state: State) -> Run {
        Run { ending, steps: self.steps, last_line: self.last_line, registers: state.registers }
    }
}
