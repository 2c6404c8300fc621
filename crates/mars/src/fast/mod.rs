//! The fast engine: the same semantics as [`Round`](crate::Round), compiled once for each kind of instruction.
//! It finds only the outcome and the P-space.

mod duel;
mod handlers;
mod hot_words;
mod memory;

use std::collections::VecDeque;

use self::duel::Duel;
use self::memory::{Access, Cell, Fetched, MAX_CORE_SIZE};
use crate::pspace::PSpaces;
use crate::semantics::{self, Flow};
use crate::{Instruction, Match, Opcode, Outcome, Settings};

/// How many turns a duel runs between looks at whether it can only be a tie.
const TURNS_AT_A_TIME: u64 = 256;

pub(crate) struct Engine {
    settings: Settings,
    /// Each warrior's code and start.
    images: Vec<(Vec<Cell>, u32)>,
    /// Ending a round early could lose a write to P-space.
    may_end_early: bool,
    cells: Vec<Cell>,
    queues: Vec<VecDeque<u32>>,
    /// The living warriors, in the order of their turns.
    order: Vec<usize>,
    duel: Duel,
}

impl Engine {
    /// `None` with read or write limits, or a core too large for a cell's fields.
    pub fn new(game: &Match) -> Option<Self> {
        let settings = *game.settings();
        let size = settings.core_size;
        if size > MAX_CORE_SIZE || [settings.read_limit, settings.write_limit].iter().flatten().any(|&at| at < size) {
            return None;
        }
        let pack = |code: &[Instruction]| code.iter().copied().map(Cell::new).collect();
        Some(Self {
            settings,
            images: game.warriors().iter().map(|warrior| (pack(&warrior.code), warrior.start)).collect(),
            may_end_early: !game.holds(Opcode::Stp),
            cells: vec![Cell::new(Instruction::EMPTY); size as usize],
            queues: vec![VecDeque::new(); game.warriors().len()],
            order: Vec::new(),
            duel: Duel::default(),
        })
    }

    pub fn play(&mut self, addresses: &[u32], first: usize, pspaces: &mut PSpaces) -> Outcome {
        self.cells.fill(Cell::new(Instruction::EMPTY));
        for (((code, start), queue), &address) in self.images.iter().zip(&mut self.queues).zip(addresses) {
            self.cells[address as usize..][..code.len()].copy_from_slice(code);
            queue.clear();
            queue.push_back((address + start) % self.settings.core_size);
        }
        self.order.clear();
        self.order.extend((first..addresses.len()).chain(0..first));
        let steps = self.play_melee(pspaces);
        if steps > 0 {
            self.play_duel(pspaces, steps / 2);
        }
        Outcome { alive: self.order.iter().map(|warrior| 1 << warrior).sum() }
    }

    /// Makes every round run to its last step, so that [`Self::differs_from`] has a final core to compare.
    pub fn without_shortcuts(self) -> Self {
        Self { may_end_early: false, ..self }
    }

    /// The first address at which the last round's core differs from this one.
    pub fn differs_from(&self, core: &[Instruction]) -> Option<usize> {
        self.cells.iter().zip(core).position(|(&cell, &instruction)| cell != Cell::new(instruction))
    }

    /// Plays to the end, or until two warriors are left with equally many turns. Returns the steps that remain.
    fn play_melee(&mut self, pspaces: &mut PSpaces) -> u64 {
        let Self { settings, cells, queues, order, .. } = self;
        let mut steps = u64::from(settings.cycles) * order.len() as u64;
        let mut memory = Access { next: Fetched { pc: u32::MAX, cell: cells[0] }, cells, pspaces, warrior: 0 };
        let mut turn = 0;
        while steps > 0 && (order.len() != 2 || steps % 2 == 1) {
            memory.warrior = order[turn];
            let queue = &mut queues[memory.warrior];
            let pc = queue.pop_front().expect("the turn only goes to living warriors");
            let running = Fetched { pc, cell: memory.cells[pc as usize] };
            match handlers::execute(&mut memory, running) {
                Flow::Go(next) => queue.push_back(next),
                Flow::Split { next, target } => {
                    queue.push_back(next);
                    if queue.len() < settings.max_processes as usize {
                        queue.push_back(target);
                    }
                }
                Flow::Die(_) => {}
            }
            if queue.is_empty() {
                steps = semantics::steps_after_death(steps, order.len());
                order.remove(turn);
            } else {
                (steps, turn) = (steps - 1, turn + 1);
            }
            if turn == order.len() {
                turn = 0;
            }
        }
        order.rotate_left(turn);
        steps
    }

    fn play_duel(&mut self, pspaces: &mut PSpaces, mut turns: u64) {
        self.duel.start([self.order[0], self.order[1]], &self.queues);
        let mut killer = 0;
        while turns > 0 {
            let batch = turns.min(TURNS_AT_A_TIME);
            if let Some(loser) = self.duel.play(&mut self.cells, pspaces, self.settings.max_processes, batch as usize) {
                return self.order.retain(|&warrior| warrior != loser);
            }
            turns -= batch;
            if self.may_end_early && self.is_tie_certain(turns, &mut killer) {
                return;
            }
        }
    }

    /// A turn ends at most one process, and only some opcodes can. `killer` remembers where the last such cell was.
    fn is_tie_certain(&self, turns: u64, killer: &mut usize) -> bool {
        let mut addresses = (*killer..self.cells.len()).chain(0..*killer);
        let Some(address) = addresses.find(|&address| self.cells[address].can_kill()) else { return true };
        *killer = address;
        (0..2).all(|side| self.duel.processes(side) as u64 > turns)
    }
}
