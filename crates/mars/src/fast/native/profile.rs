//! When to compile: a match earns native code by running long, and better code by running longer.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Program;
use crate::Settings;
use crate::fast::cell::Cell;

/// The counts of samples, for each warrior, at which to compile. The first is late enough that compiling costs less
/// than it saves.
const STAGES: [usize; 3] = [12, 160, 2048];
/// Enough samples for good code, and few enough that an heir will compile again with some of its own.
const INHERITED: usize = 64;

/// Shared by all engines that play one match, or [others like it](super::recent). All have the same settings and
/// number of warriors.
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

    /// Takes each warrior's samples. Those of a match that has ended may still earn code for the next.
    pub(in crate::fast) fn add(&self, samples: &mut [Vec<Cell>]) {
        let mut state = self.state();
        state.samples.resize(samples.len(), Vec::new());
        state.samples.iter_mut().zip(samples).for_each(|(all, new)| all.append(new));
    }

    /// Compiles if the samples are now enough. `code` is every cell that core starts with.
    pub(in crate::fast) fn latest(&self, settings: &Settings, code: &[Cell]) -> Latest {
        let mut state = self.state();
        let stages = STAGES.partition_point(|&needed| needed <= state.count());
        if stages > state.stages_passed {
            match Program::compile(settings, code, &state.samples) {
                Some(program) => (state.program, state.stages_passed) = (Some(Arc::new(program)), stages),
                None => state.stages_passed = STAGES.len(),
            }
            if state.stages_passed == STAGES.len() {
                state.samples = state.newest_samples();
            }
        }
        Latest { program: state.program.clone(), wants_samples: state.stages_passed < STAGES.len() }
    }

    /// A profile for a match with a few other words, if this one has earned code.
    pub(super) fn heir(&self) -> Option<Self> {
        let state = self.state();
        let heir = || State { samples: state.newest_samples(), ..State::default() };
        (state.count() >= STAGES[0]).then(|| Self(Mutex::new(heir())))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn newest_samples(&self) -> Vec<Vec<Cell>> {
        self.samples.iter().map(|all| all[all.len().saturating_sub(INHERITED)..].to_vec()).collect()
    }

    /// The samples of a warrior, on average.
    fn count(&self) -> usize {
        self.samples.iter().map(Vec::len).sum::<usize>() / self.samples.len().max(1)
    }
}
