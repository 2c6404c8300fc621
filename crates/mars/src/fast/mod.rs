//! The fast engine: the same semantics as [`Round`](crate::Round), compiled once for each kind of instruction.
//! It finds only the outcome and the P-space.

mod cell;
mod checking;
mod duel;
mod handlers;
mod hot_words;
mod melee;
mod memory;
mod native;
mod queues;

use std::collections::VecDeque;
use std::sync::Arc;

use self::cell::{Cell, MAX_CORE_SIZE};
pub(crate) use self::native::Profile;
use self::native::{Latest, MARGIN, Program};
use self::queues::Queues;
use crate::pspace::PSpaces;
use crate::{Instruction, Match, Opcode, Outcome, Settings};

/// How many turns a duel runs between pauses, in which it takes a sample and looks whether it can only be a tie.
/// A prime, so that the samples do not keep step with a warrior's loop.
const TURNS_BETWEEN_PAUSES: u64 = 2039;
/// How far core is turned in `cells`. Native code is slower near the ends, where the first warrior would lie.
const ORIGIN: u32 = 200;

pub(crate) struct Engine {
    settings: Settings,
    /// The empty cell, then each warrior's code.
    code: Vec<Cell>,
    /// Each warrior's length and start.
    images: Vec<(usize, u32)>,
    /// Ending a round early could lose a write to P-space.
    may_end_early: bool,
    /// Core, and the margin that native code needs.
    cells: Vec<Cell>,
    queues: Vec<VecDeque<u32>>,
    /// The living warriors, in the order of their turns.
    order: Vec<usize>,
    duel: Queues,
    /// The turns before a round's first pause. It varies, so that short rounds are sampled too, and evenly.
    first_pause: u64,
    samples: Vec<[Cell; 2]>,
    latest: Latest,
}

impl Engine {
    /// `None` with read or write limits, or a core too large for a cell's fields.
    pub fn new(game: &Match, profile: &Profile) -> Option<Self> {
        let settings = *game.settings();
        let size = settings.core_size;
        if size > MAX_CORE_SIZE || [settings.read_limit, settings.write_limit].iter().flatten().any(|&at| at < size) {
            return None;
        }
        let lines = game.warriors().iter().flat_map(|warrior| warrior.code.iter().copied());
        let mut engine = Self {
            settings,
            code: [Instruction::EMPTY].into_iter().chain(lines).map(Cell::new).collect(),
            images: game.warriors().iter().map(|warrior| (warrior.code.len(), warrior.start)).collect(),
            may_end_early: !game.holds(Opcode::Stp),
            cells: vec![Program::margin(); size as usize + MARGIN],
            queues: vec![VecDeque::new(); game.warriors().len()],
            order: Vec::new(),
            duel: Queues::default(),
            first_pause: 0,
            samples: Vec::new(),
            latest: Latest::default(),
        };
        if game.warriors().len() == 2 {
            engine.learn(profile);
        }
        Some(engine)
    }

    pub fn play(&mut self, addresses: &[u32], first: usize, pspaces: &mut PSpaces) -> Outcome {
        let core = &mut self.cells[..self.settings.core_size as usize];
        core.fill(self.code[0]);
        let mut code = &self.code[1..];
        for ((&(length, start), queue), &address) in self.images.iter().zip(&mut self.queues).zip(addresses) {
            let address = (address + ORIGIN) % self.settings.core_size;
            let (before_the_end, after_it) = code[..length].split_at(length.min(core.len() - address as usize));
            core[address as usize..][..before_the_end.len()].copy_from_slice(before_the_end);
            core[..after_it.len()].copy_from_slice(after_it);
            code = &code[length..];
            queue.clear();
            queue.push_back((address + start) % self.settings.core_size);
        }
        self.order.clear();
        self.order.extend((first..addresses.len()).chain(0..first));
        let turns = melee::play(&self.settings, core, pspaces, &mut self.queues, &mut self.order);
        if turns > 0 {
            self.play_duel(pspaces, turns);
        }
        Outcome { alive: self.order.iter().map(|warrior| 1 << warrior).sum() }
    }

    /// Between rounds: hands in samples, a few at a time, and changes to any code that they have earned.
    pub fn report_to(&mut self, profile: &Profile) {
        if self.samples.len() >= 16 {
            self.learn(profile);
        }
    }

    fn learn(&mut self, profile: &Profile) {
        let latest = profile.update(&self.settings, &self.code, &self.samples);
        self.samples.clear();
        self.adopt(latest);
    }

    fn adopt(&mut self, latest: Latest) {
        let is_new = |program: &&Arc<_>| !self.latest.program.as_ref().is_some_and(|old| Arc::ptr_eq(old, program));
        if let Some(program) = latest.program.as_ref().filter(is_new) {
            self.code.iter_mut().for_each(|cell| *cell = program.label(*cell));
        }
        self.latest = latest;
    }

    fn play_duel(&mut self, pspaces: &mut PSpaces, mut turns: u64) {
        let Settings { core_size, max_processes, .. } = self.settings;
        let (warriors, first_side, bias) = match self.latest.program {
            Some(_) => ([0, 1], self.order[0], core_size),
            None => ([self.order[0], self.order[1]], 0, 0),
        };
        self.duel.start(warriors.map(|warrior| &self.queues[warrior]), first_side, bias);
        self.first_pause = (self.first_pause + 1259) % TURNS_BETWEEN_PAUSES + 1;
        let (mut until_pause, mut killer) = (self.first_pause, 0);
        loop {
            let batch = turns.min(until_pause) as usize;
            let loser = match &self.latest.program {
                Some(program) => program.play(&mut self.duel, &mut self.cells, pspaces, batch),
                None => {
                    let core = &mut self.cells[..core_size as usize];
                    duel::play(&mut self.duel, &warriors, core, pspaces, max_processes, batch)
                }
            };
            if let Some(loser) = loser {
                return self.order.retain(|&warrior| warrior != loser);
            }
            turns -= batch as u64;
            if turns == 0 || self.may_end_early && self.is_tie_certain(turns, &mut killer) {
                return;
            }
            if self.latest.wants_samples && self.samples.len() < Profile::MOST_SAMPLES {
                // Swapping two warriors is its own inverse, so this also gives each warrior's side.
                self.samples.push(warriors.map(|side| self.cells[self.duel.next_address(side, core_size) as usize]));
            }
            // Pause early for the turn at which the processes may outnumber the turns left.
            until_pause = (turns + 1).saturating_sub(self.fewest_processes()).clamp(128, TURNS_BETWEEN_PAUSES);
        }
    }

    /// A turn ends at most one process, and only some opcodes can. `killer` remembers where the last such cell was.
    fn is_tie_certain(&self, turns: u64, killer: &mut usize) -> bool {
        const AT_ONCE: usize = 16;
        let core = &self.cells[..self.settings.core_size as usize];
        let can_kill = |part: &[Cell]| part.iter().fold(false, |found, cell| found | cell.can_kill());
        let from = |start: usize| Some(start + AT_ONCE * core[start..].chunks(AT_ONCE).position(can_kill)?);
        let Some(address) = from(*killer).or_else(|| from(0)) else { return true };
        *killer = address;
        self.fewest_processes() > turns
    }

    fn fewest_processes(&self) -> u64 {
        self.duel.processes(0).min(self.duel.processes(1)) as u64
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::{Modifier, Seed, Warrior};

    fn idle_duel() -> Match {
        let idle = Instruction { opcode: Opcode::Jmp, modifier: Modifier::B, ..Instruction::EMPTY };
        let warrior = Warrior { code: vec![idle], ..Warrior::default() };
        Match::new(Settings::STANDARD, vec![warrior; 2], Seed::Checksum).unwrap()
    }

    /// Outcomes cannot show this: the portable loop would give the same.
    #[test]
    fn a_duel_earns_native_code_which_later_engines_start_with() {
        let (game, profile) = (idle_duel(), Profile::default());
        let mut engine = Engine::new(&game, &profile).unwrap();
        assert!(engine.latest.program.is_none());
        engine.play(&[0, 4000], 0, &mut PSpaces::new(game.settings(), game.warriors()));
        engine.report_to(&profile);
        assert!(engine.latest.program.is_some());
        assert!(Engine::new(&game, &profile).unwrap().latest.program.is_some());
    }

    #[test]
    fn the_cross_check_has_native_code_to_check() {
        assert_eq!(Engine::of_every_kind(&idle_duel()).len(), 5);
    }
}
