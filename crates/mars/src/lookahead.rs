use std::sync::atomic::{AtomicBool, Ordering};

use crate::fast::Engine;
use crate::{Outcome, Round};

/// Finds how a round would end from where it stands, on the fast engine. An experiment asks that many times.
pub struct Lookahead<'a> {
    /// `None` for settings that only the plain engine can play.
    engine: Option<Engine>,
    abandoned: &'a AtomicBool,
}

impl<'a> Lookahead<'a> {
    /// For rounds with the settings and the number of warriors of this one. Once the flag is set, answers mean nothing.
    pub fn new(round: &Round, abandoned: &'a AtomicBool) -> Self {
        Self { engine: Engine::without_code(*round.settings(), round.warriors()), abandoned }
    }

    /// As [`Round::finish`].
    pub fn outcome(&mut self, round: &Round) -> Outcome {
        let (Some(engine), Some(first)) = (&mut self.engine, round.next_warrior()) else {
            return self.finish(round.clone());
        };
        engine.resume(round, (first..round.warriors()).chain(0..first), round.steps_left(), self.abandoned)
    }

    /// Whether it is alive at the end, after [`Round::stop_all_but`].
    pub fn survives_alone(&mut self, round: &Round, warrior: usize, last_cycle: u64) -> bool {
        let outcome = match &mut self.engine {
            Some(engine) => {
                engine.resume(round, [warrior].into_iter(), round.turns_left(warrior, last_cycle), self.abandoned)
            }
            None => {
                let mut round = round.clone();
                round.stop_all_but(warrior, last_cycle);
                self.finish(round)
            }
        };
        outcome.survived(warrior)
    }

    fn finish(&self, mut round: Round) -> Outcome {
        while round.step(&mut ()) && !self.abandoned.load(Ordering::Relaxed) {}
        round.outcome()
    }
}
