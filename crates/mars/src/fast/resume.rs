//! Going on from the middle of a round that the plain engine has begun.

use std::sync::atomic::AtomicBool;

use super::cell::Cell;
use super::{Engine, TURNS_BETWEEN_PAUSES};
use crate::{Outcome, Round};

impl Engine {
    /// The living among `players` take so many steps in all, in that order. No other warrior moves.
    pub fn resume(
        &mut self,
        round: &Round,
        players: impl Iterator<Item = usize>,
        steps: u64,
        abandoned: &AtomicBool,
    ) -> Outcome {
        // A round keeps its numbers and addresses below its own core size, which is the invariant.
        assert!(*round.settings() == self.settings && round.warriors() == self.samples.len());
        assert!(self.latest.program.is_none(), "native code needs its cells labelled");
        self.prepare_space();
        self.space.cells.iter_mut().zip(round.core()).for_each(|(cell, instruction)| *cell = Cell::new(*instruction));
        self.space.melee.order.clear();
        self.space.melee.order.extend(players.filter(|warrior| round.is_alive(*warrior)));
        for &warrior in &self.space.melee.order {
            let (line, queue) = (&mut self.space.melee.lines[warrior], round.processes(warrior));
            line.start(queue[0], self.settings.core_size);
            line.make_room(queue.len());
            queue.iter().skip(1).for_each(|address| line.push(*address, self.settings.core_size));
        }
        assert!(self.space.melee.is_sound() && (steps == 0 || !self.space.melee.order.is_empty()));
        self.first_pause = TURNS_BETWEEN_PAUSES;
        self.play_melee(&mut round.pspaces().clone(), steps, abandoned);
        self.outcome()
    }
}
