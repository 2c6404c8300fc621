//! When to compile: a match earns native code by running long, and better code by running longer.

use std::sync::{Arc, Mutex, PoisonError};

use super::Program;
use crate::Settings;
use crate::fast::cell::Cell;

/// The counts of samples, for each warrior, at which to compile. The first is late enough that compiling costs less
/// than it saves.
const STAGES: [usize; 3] = [32, 256, 2048];

/// Shared by all engines that play one match, so that threads and waves of rounds do not each start from nothing.
#[derive(Default)]
pub(crate) struct Profile(Mutex<State>);

#[derive(Default)]
struct State {
    /// The cells that each warrior was about to run.
    samples: Vec<Vec<Cell>>,
    stages_passed: usize,
    program: Option<Arc<Program>>,
}

/// The best that a profile has so far. Once there is a program, there always is one.
#[derive(Default)]
pub(in crate::fast) struct Latest {
    pub program: Option<Arc<Program>>,
    pub wants_samples: bool,
}

impl Profile {
    pub(in crate::fast) const MOST_SAMPLES_A_WARRIOR: usize = STAGES[STAGES.len() - 1];

    /// Adds samples, if any, and compiles if they are now enough. `code` is every cell that core starts with.
    pub(in crate::fast) fn update(&self, settings: &Settings, code: &[Cell], samples: &[Vec<Cell>]) -> Latest {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if state.stages_passed < STAGES.len() {
            state.samples.resize(samples.len(), Vec::new());
            state.samples.iter_mut().zip(samples).for_each(|(all, new)| all.extend(new));
            let count = state.samples.iter().map(Vec::len).sum::<usize>() / samples.len();
            let stages = STAGES.partition_point(|&needed| needed <= count);
            if stages > state.stages_passed {
                match Program::compile(settings, code, &state.samples) {
                    Some(program) => (state.program, state.stages_passed) = (Some(Arc::new(program)), stages),
                    None => state.stages_passed = STAGES.len(),
                }
            }
        }
        let wants_samples = state.stages_passed < STAGES.len();
        if !wants_samples {
            state.samples = Default::default();
        }
        Latest { program: state.program.clone(), wants_samples }
    }
}
