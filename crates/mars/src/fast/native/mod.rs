//! Machine code made for a match. A match holds few words and each warrior runs fewer still, so code that tests for
//! those first takes fewer instructions, and fewer mispredicted branches, than any that is compiled beforehand.

#![allow(unsafe_code)]
#![cfg_attr(not(native_code), allow(dead_code))]

#[cfg_attr(native_code, path = "x64/mod.rs")]
#[cfg_attr(not(native_code), path = "unsupported.rs")]
mod backend;
mod plan;
mod profile;
mod recent;

use std::sync::atomic::{AtomicBool, Ordering};

use self::backend::Code;
use self::plan::{PAST_THE_END, Plan};
pub(super) use self::profile::Latest;
pub(crate) use self::profile::Profile;
#[cfg(all(test, native_code))]
pub(super) use self::recent::Recent;
use super::cell::Cell;
use super::handlers;
use super::melee::Melee;
use super::memory::Access;
use super::queues::Queues;
use super::slots::FromEnd;
use crate::pspace::PSpaces;
use crate::semantics::Flow;
use crate::{Instruction, Settings};

/// How many cells must follow core: a skip from its last cell lands on the second.
pub(super) const MARGIN: usize = 2;

static IS_FORBIDDEN: AtomicBool = AtomicBool::new(false);

/// For a program to call as it starts: from now on, this process makes no machine code. Results stay the same.
#[doc(hidden)]
pub fn forbid_native_code() {
    IS_FORBIDDEN.store(true, Ordering::Relaxed);
}

fn is_allowed() -> bool {
    cfg!(native_code) && !IS_FORBIDDEN.load(Ordering::Relaxed)
}

pub(super) struct Program {
    settings: Settings,
    plan: Plan,
    code: Code,
}

impl Program {
    /// `None` without a code generator, after [`forbid_native_code`], and where the system refuses executable memory.
    pub fn compile(settings: &Settings, code: &[Cell], samples: &[Vec<Cell>]) -> Option<Self> {
        if !is_allowed() {
            return None;
        }
        let plan = Plan::new(code, samples);
        Some(Self { settings: *settings, code: Code::new(settings, &plan)?, plan })
    }

    /// It can play any warriors under these settings, though slowly if they have other words.
    pub fn is_for(&self, settings: &Settings) -> bool {
        self.settings == *settings
    }

    /// The cell as this program needs it in core.
    pub fn label(&self, cell: Cell) -> Cell {
        self.plan.label(cell)
    }

    pub fn margin() -> Cell {
        Cell::new(Instruction::EMPTY).with_leaves([PAST_THE_END; 2])
    }

    /// As [`Melee::play`] does, for two or more warriors. `cells` is core, labelled by this program, and its margin.
    ///
    /// # Safety
    ///
    /// `cells` and the lines must hold [the invariant](super::memory).
    pub unsafe fn play_melee(
        &self,
        melee: &mut Melee,
        cells: &mut [Cell],
        pspaces: &mut PSpaces,
        steps: usize,
    ) -> usize {
        let mut taken = 0;
        while taken < steps && !melee.has_just_lost_one() {
            // SAFETY: promised by the caller, and kept by each step.
            taken += unsafe { self.code.run_melee(melee, cells, steps - taken) };
            if taken < steps && !melee.has_just_lost_one() {
                let core = &mut cells[..self.settings.core_size as usize];
                // SAFETY: as above.
                taken += unsafe { melee.play(core, pspaces, self.settings.max_processes, 1) };
            }
        }
        taken
    }

    /// Gives both warriors so many turns. Returns the loser as soon as there is one, which ends the duel.
    /// Warrior N must be side N.
    ///
    /// # Safety
    ///
    /// `cells` and `queues` must hold [the invariant](super::memory).
    pub unsafe fn play_duel(
        &self,
        queues: &mut Queues<FromEnd>,
        cells: &mut [Cell],
        pspaces: &mut PSpaces,
        turns: usize,
    ) -> Option<usize> {
        queues.make_room(turns);
        let end = queues.head + 2 * turns;
        while queues.head < end {
            // The code stops only after side 1's step.
            if queues.head < end & !1 {
                // SAFETY: promised by the caller, and kept by each step.
                unsafe { self.code.run_duel(queues, cells, end & !1) };
            }
            if queues.head < end && (0..2).all(|side| queues.processes(side) > 0) {
                // SAFETY: as above.
                unsafe { self.interpret(queues, cells, pspaces) };
            }
            if let Some(loser) = (0..2).find(|&side| queues.processes(side) == 0) {
                return Some(loser);
            }
        }
        None
    }

    /// Takes one step without the code.
    ///
    /// # Safety
    ///
    /// As for [`Self::play_duel`].
    unsafe fn interpret(&self, queues: &mut Queues<FromEnd>, cells: &mut [Cell], pspaces: &mut PSpaces) {
        let (warrior, size) = (queues.head % 2, self.settings.core_size);
        let pc = queues.next_address(warrior, size);
        let mut memory = Access::new(&mut cells[..size as usize], pspaces, warrior, pc);
        queues.head += 1;
        // SAFETY: promised by the caller.
        match unsafe { handlers::execute(&mut memory, pc) } {
            Flow::Go(next) => queues.push(warrior, next, size),
            Flow::Split { next, target } => {
                queues.push(warrior, next, size);
                if queues.processes(warrior) < self.settings.max_processes as usize {
                    queues.push(warrior, target, size);
                }
            }
            Flow::Die(_) => {}
        }
    }
}
