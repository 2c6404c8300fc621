//! The fast engine: the same semantics as [`Round`](crate::Round), compiled once for each kind of instruction.
//! It finds only the outcome and the P-space.

#![warn(clippy::undocumented_unsafe_blocks)]

mod buffer;
mod cell;
mod checking;
mod duel;
mod handlers;
mod hot_words;
mod imps;
mod lines;
mod melee;
mod memory;
mod native;
mod observed;
mod queues;
mod resume;
mod ring;
mod slots;
mod space;
mod step;
#[cfg(all(test, native_code))]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use self::cell::{Cell, MAX_CORE_SIZE};
use self::hot_words::{HAS_TABLE, prefers_table};
use self::melee::Melee;
use self::native::Latest;
pub(crate) use self::native::Profile;
pub use self::native::forbid_native_code;
pub(crate) use self::observed::{Footprints, ObservedEngine};
use self::space::Space;
use crate::pspace::PSpaces;
use crate::{Instruction, Match, Opcode, Outcome, Settings, semantics};

/// How many turns a round runs between pauses, in which it takes a sample and looks whether it can only be a tie.
/// A prime, so that the samples do not keep step with a warrior's loop.
const TURNS_BETWEEN_PAUSES: u64 = 2039;
/// An engine gathers so many for a warrior before it takes the lock on its profile.
const SAMPLES_A_REPORT: usize = 6;
/// How far core is turned in `cells`. Native code is slower near the ends, where the first warrior would lie.
const ORIGIN: u32 = 200;

/// Not with read or write limits, or a core too large for a cell's fields.
fn can_play(settings: &Settings) -> bool {
    let size = settings.core_size;
    size <= MAX_CORE_SIZE && [settings.read_limit, settings.write_limit].iter().flatten().all(|&limit| limit >= size)
}

/// Upholds [the invariant](memory) for the loops that it calls: `cells` starts from `code`, which `Match::new` has
/// checked, or from a [`Round`](crate::Round) of the same size; each round's first addresses are reduced; and nothing
/// but those loops changes either.
pub(crate) struct Engine {
    settings: Settings,
    /// The empty cell, then each warrior's code.
    code: Vec<Cell>,
    /// Each warrior's length and start.
    images: Vec<(usize, u32)>,
    /// Ending a round early could lose a write to P-space.
    may_end_early: bool,
    /// How the portable loops find a word's code.
    uses_table: bool,
    space: Space,
    /// The turns before a round's first pause. It varies, so that short rounds are sampled too, and evenly.
    first_pause: u64,
    /// By warrior, the cells that it was about to run at a pause.
    samples: Vec<Vec<Cell>>,
    /// Without one, the engine keeps to the code that it has.
    profile: Option<Arc<Profile>>,
    latest: Latest,
}

impl Engine {
    pub fn new(game: &Match, profile: &Arc<Profile>) -> Option<Self> {
        let mut engine = Self::portable(game)?;
        if game.warriors().len() >= 2 {
            engine.profile = Some(profile.clone());
            engine.learn();
        }
        Some(engine)
    }

    fn portable(game: &Match) -> Option<Self> {
        let mut engine = Self::without_code(*game.settings(), game.warriors().len())?;
        engine.code.extend(game.warriors().iter().flat_map(|warrior| warrior.code.iter().copied()).map(Cell::new));
        engine.images = game.warriors().iter().map(|warrior| (warrior.code.len(), warrior.start)).collect();
        engine.may_end_early = !game.holds(Opcode::Stp);
        Some(engine)
    }

    /// It runs only portable code.
    pub fn without_code(settings: Settings, warriors: usize) -> Option<Self> {
        can_play(&settings).then(|| Self {
            settings,
            code: vec![Cell::new(Instruction::EMPTY)],
            images: Vec::new(),
            may_end_early: true,
            uses_table: prefers_table(),
            space: Space::default(),
            first_pause: 0,
            samples: vec![Vec::new(); warriors],
            profile: None,
            latest: Latest::default(),
        })
    }

    /// Plays in the engine's own space, so the last core can be looked at.
    pub fn play(&mut self, addresses: &[u32], first: usize, pspaces: &mut PSpaces) -> Outcome {
        self.load(addresses, first);
        self.finish(pspaces, &AtomicBool::new(false))
    }

    /// Once `abandoned` is set it stops at its next pause, and the outcome means nothing.
    pub fn play_until(
        &mut self,
        addresses: &[u32],
        first: usize,
        pspaces: &mut PSpaces,
        abandoned: &AtomicBool,
    ) -> Outcome {
        // Compiling waits for a round that will use the code.
        if self.samples.iter().any(|samples| samples.len() >= SAMPLES_A_REPORT) {
            self.learn();
        }
        self.space.swap_with_spare();
        self.load(addresses, first);
        let outcome = self.finish(pspaces, abandoned);
        self.space.swap_with_spare();
        outcome
    }

    fn prepare_space(&mut self) {
        self.space.fit(self.settings.core_size as usize, self.samples.len());
        #[cfg(feature = "guard-pages")]
        self.move_to_other_guards();
    }

    fn load(&mut self, addresses: &[u32], first: usize) {
        assert_eq!(addresses.len(), self.images.len());
        self.prepare_space();
        let core = &mut self.space.cells[..self.settings.core_size as usize];
        core.fill(self.code[0]);
        let mut code = &self.code[1..];
        for ((&(length, start), line), &address) in self.images.iter().zip(&mut self.space.melee.lines).zip(addresses) {
            let address = (address + ORIGIN) % self.settings.core_size;
            let (before_the_end, after_it) = code[..length].split_at(length.min(core.len() - address as usize));
            core[address as usize..][..before_the_end.len()].copy_from_slice(before_the_end);
            core[..after_it.len()].copy_from_slice(after_it);
            code = &code[length..];
            line.start((address + start) % self.settings.core_size, self.settings.core_size);
        }
        self.space.melee.order.clear();
        self.space.melee.order.extend((first..addresses.len()).chain(0..first));
    }

    fn finish(&mut self, pspaces: &mut PSpaces, abandoned: &AtomicBool) -> Outcome {
        self.first_pause = (self.first_pause + 1259) % TURNS_BETWEEN_PAUSES + 1;
        match self.images.len() {
            2 => self.play_duel(pspaces, self.settings.cycles.into(), abandoned),
            warriors => self.play_melee(pspaces, u64::from(self.settings.cycles) * warriors as u64, abandoned),
        }
        self.outcome()
    }

    fn outcome(&self) -> Outcome {
        Outcome { alive: self.space.melee.order.iter().map(|warrior| 1 << warrior).sum() }
    }

    /// Between rounds: hands in samples, and changes to any code that they have earned.
    fn learn(&mut self) {
        self.hand_in_samples();
        if let Some(profile) = &self.profile {
            self.adopt(profile.latest(&self.settings, &self.code));
        }
    }

    fn hand_in_samples(&mut self) {
        if let Some(profile) = self.profile.as_ref().filter(|_| self.samples.iter().any(|samples| !samples.is_empty()))
        {
            profile.add(&mut self.samples);
        }
    }

    fn adopt(&mut self, latest: Latest) {
        let is_new = |program: &&Arc<_>| !self.latest.program.as_ref().is_some_and(|old| Arc::ptr_eq(old, program));
        if let Some(program) = latest.program.as_ref().filter(is_new) {
            assert!(program.is_for(&self.settings));
            self.code.iter_mut().for_each(|cell| *cell = program.label(*cell));
        }
        self.latest = latest;
    }

    #[allow(unsafe_code)]
    fn play_melee(&mut self, pspaces: &mut PSpaces, mut steps: u64, abandoned: &AtomicBool) {
        let Settings { core_size, max_processes, .. } = self.settings;
        let (mut until_pause, mut killer) = (self.first_pause, 0);
        while steps > 0 && !abandoned.load(Ordering::Relaxed) {
            let alive = self.space.melee.order.len();
            // The portable loop for a duel is the faster one, but needs equally many turns for both.
            let batch = match (alive, &self.latest.program) {
                (2, None) if steps.is_multiple_of(2) => return self.play_duel(pspaces, steps / 2, abandoned),
                (2, None) => 1,
                _ => steps.min(until_pause * alive as u64) as usize,
            };
            // SAFETY: the engine upholds the invariant.
            steps -= unsafe {
                match &self.latest.program {
                    Some(program) => program.play_melee(&mut self.space.melee, &mut self.space.cells, pspaces, batch),
                    None => {
                        let play = match (alive, self.uses_table) {
                            (..=2, _) => Melee::play,
                            (_, true) => ring::play::<HAS_TABLE>,
                            (_, false) => ring::play::<false>,
                        };
                        play(
                            &mut self.space.melee,
                            &mut self.space.cells[..core_size as usize],
                            pspaces,
                            max_processes,
                            batch,
                        )
                    }
                }
            } as u64;
            if self.space.melee.has_just_lost_one() {
                self.space.melee.order.pop();
                steps = semantics::steps_after_death(steps + 1, alive);
                continue;
            }
            let fewest_processes = self.space.melee.living().map(|(_, line)| line.processes).min().unwrap_or(0);
            let Some(turns) = self.next_pause(steps.div_ceil(alive as u64), fewest_processes, &mut killer) else {
                return;
            };
            until_pause = turns;
            for place in 0..alive {
                let warrior = self.space.melee.order[place];
                self.take_sample(warrior, self.space.melee.lines[warrior].front(core_size));
            }
        }
    }

    #[allow(unsafe_code)]
    fn play_duel(&mut self, pspaces: &mut PSpaces, mut turns: u64, abandoned: &AtomicBool) {
        let (Settings { core_size, max_processes, .. }, order) = (self.settings, &self.space.melee.order);
        let is_native = self.latest.program.is_some();
        let warriors = if is_native { [0, 1] } else { [order[0], order[1]] };
        let lines = warriors.map(|warrior| &self.space.melee.lines[warrior]);
        if is_native {
            self.space.native_duel.start(lines, order[0], core_size);
        } else {
            self.space.portable_duel.start(lines, 0, core_size);
        }
        let (mut until_pause, mut killer) = (self.first_pause, 0);
        while !abandoned.load(Ordering::Relaxed) {
            let batch = turns.min(until_pause) as usize;
            // SAFETY: the engine upholds the invariant, and these queues were started from its lines.
            let loser = unsafe {
                match &self.latest.program {
                    Some(program) => {
                        program.play_duel(&mut self.space.native_duel, &mut self.space.cells, pspaces, batch)
                    }
                    None => {
                        let core = &mut self.space.cells[..core_size as usize];
                        let play = if self.uses_table { duel::play::<HAS_TABLE> } else { duel::play::<false> };
                        play(&mut self.space.portable_duel, &warriors, core, pspaces, max_processes, batch)
                    }
                }
            };
            if let Some(loser) = loser {
                return self.space.melee.order.retain(|&warrior| warrior != loser);
            }
            turns -= batch as u64;
            let (fewest_processes, addresses) = if is_native {
                self.space.native_duel.survey(core_size)
            } else {
                self.space.portable_duel.survey(core_size)
            };
            let Some(turns) = self.next_pause(turns, fewest_processes, &mut killer) else { return };
            until_pause = turns;
            (0..2).for_each(|side| self.take_sample(warriors[side], addresses[side]));
        }
    }

    fn take_sample(&mut self, warrior: usize, address: u32) {
        let samples = &mut self.samples[warrior];
        if self.latest.wants_samples && samples.len() < Profile::MOST_SAMPLES_A_WARRIOR {
            samples.push(self.space.cells[address as usize]);
        }
    }

    /// The turns to play before the next pause, of those that are left. `None` if they can change nothing: a turn
    /// ends at most one process, and only some opcodes can.
    fn next_pause(&self, turns: u64, fewest_processes: usize, killer: &mut usize) -> Option<u64> {
        let until_outnumbered = (turns + 1).saturating_sub(fewest_processes as u64);
        let is_over = turns == 0 || self.may_end_early && (until_outnumbered == 0 || !self.holds_killer(killer));
        (!is_over).then(|| until_outnumbered.clamp(128, TURNS_BETWEEN_PAUSES))
    }

    /// `killer` remembers where the last such cell was.
    fn holds_killer(&self, killer: &mut usize) -> bool {
        const AT_ONCE: usize = 16;
        let core = &self.space.cells[..self.settings.core_size as usize];
        let can_kill = |part: &[Cell]| part.iter().fold(false, |found, cell| found | cell.can_kill());
        let from = |start: usize| Some(start + AT_ONCE * core[start..].chunks(AT_ONCE).position(can_kill)?);
        from(*killer).or_else(|| from(0)).inspect(|&address| *killer = address).is_some()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.hand_in_samples();
    }
}
