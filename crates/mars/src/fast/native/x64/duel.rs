//! Code for two warriors. Warrior N is always side N, and `rsi` points at the slots of the turn under way.

use std::mem::offset_of;

use dynasmrt::x64::Rq;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::Code;
use super::dispatch::Leaves;
use super::emitter::{Assembler, Assembly, Emitter, PC, Register, Turns};
use crate::Settings;
use crate::fast::cell::Cell;
use crate::fast::native::plan::{Case, Plan};
use crate::fast::queues::Queues;
use crate::fast::slots::FromEnd;

const PROCESSES: [Register; 2] = [Rq::R9, Rq::R10];

/// What the code is given, and updates.
#[repr(C)]
struct Frame {
    /// Side 0's slot in the turn under way. Side 1's follows it.
    turn: *mut FromEnd,
    /// Whose step it is.
    side: u64,
    processes: [u64; 2],
}

const fn processes_at(side: usize) -> i32 {
    (offset_of!(Frame, processes) + side * size_of::<u64>()) as i32
}

impl Code {
    /// Plays until the head is at the even slot `stop`, a side has no process, or the next word has no code.
    ///
    /// # Safety
    ///
    /// `cells` and `queues` must hold [the invariant](crate::fast::memory).
    pub unsafe fn run_duel(&self, queues: &mut Queues<FromEnd>, cells: &mut [Cell], stop: usize) {
        let processes = [0, 1].map(|side| queues.processes(side) as u64);
        assert!(self.entries.is_empty() && stop > queues.head && stop.is_multiple_of(2));
        let longest_tail = |side: usize| queues.tails[side] + 4 * (stop - queues.next_slot(side)).div_ceil(2);
        assert!((0..2).all(|side| processes[side] > 0 && longest_tail(side) <= queues.slots.len()));
        let slots = queues.slots.as_mut_ptr();
        let mut frame = Frame { turn: slots.wrapping_add(queues.head & !1), side: queues.head as u64 % 2, processes };
        // SAFETY: code without entries is for a duel, and the queues have room, as just checked. The caller promises
        // the invariant.
        unsafe { self.call(cells, &raw mut frame, slots.wrapping_add(stop)) };
        queues.head = (frame.turn.addr() - slots.addr()) / size_of::<FromEnd>() + frame.side as usize;
        queues.tails = [0, 1].map(|side| queues.next_slot(side) + 2 * frame.processes[side] as usize);
    }
}

struct Duel<'a> {
    cases: &'a [Vec<Case>; 2],
    leaves: [Leaves; 2],
    /// The ways out after each side's last process has died.
    deaths: [DynamicLabel; 2],
}

pub(super) fn assemble(settings: &Settings, plan: &Plan, cases: &[Vec<Case>; 2]) -> Assembly {
    let mut assembler = Assembler::new(0);
    let leaves = [0, 1].map(|side| Leaves::new(&mut assembler, side, &cases[side]));
    let duel = Duel { cases, leaves, deaths: [0, 1].map(|_| assembler.new_dynamic_label()) };
    let mut emitter = Emitter::new(assembler, settings, plan, &duel);
    duel.enter(&mut emitter);
    duel.leave(&mut emitter);
    (0..2).for_each(|side| emitter.place_leaves(&duel.leaves[side], &cases[side]));
    emitter.finish(Vec::new())
}

impl Duel<'_> {
    fn enter(&self, emitter: &mut Emitter<'_>) {
        emitter.begin_function();
        emit!(emitter
            ; mov Rq(PROCESSES[0]), [rsi + processes_at(0)]
            ; mov Rq(PROCESSES[1]), [rsi + processes_at(1)]
            ; mov rax, [rsi + offset_of!(Frame, side) as i32]
            ; mov rsi, [rsi + offset_of!(Frame, turn) as i32]
            ; movsxd Rq(PC[0]), DWORD [rsi + rax * 8]
        );
        emitter.load_leaf(0);
        fetch(emitter, 1, 0);
        emit!(emitter; test eax, eax; jnz =>self.leaves[1].choice);
        for (leaves, cases) in self.leaves.iter().zip(self.cases) {
            emit!(emitter; .align 64; =>leaves.choice);
            let common = cases.iter().take_while(|case| case.is_common());
            emitter.choose_word(leaves, common.map(|case| (case.leaf, leaves.label(case.leaf))));
        }
    }

    fn leave(&self, emitter: &mut Emitter<'_>) {
        let done = emitter.assembler.new_dynamic_label();
        emit!(emitter
            ; =>self.deaths[1]; add rsi, BYTE 8
            ; =>self.leaves[0].exit; xor eax, eax; jmp =>done
            ; =>self.deaths[0]
            ; =>self.leaves[1].exit; mov eax, 1
            ; =>done
            ; mov rdi, [rsp + 16]
            ; mov [rdi + offset_of!(Frame, side) as i32], rax
            ; mov [rdi + offset_of!(Frame, turn) as i32], rsi
            ; mov [rdi + processes_at(0)], Rq(PROCESSES[0])
            ; mov [rdi + processes_at(1)], Rq(PROCESSES[1])
        );
        emitter.end_function();
    }
}

/// Fetches the side's process of this turn, or of a later one.
fn fetch(emitter: &mut Emitter<'_>, side: usize, turns_ahead: i8) {
    emit!(emitter; movsxd Rq(PC[side]), DWORD [BYTE rsi + 4 * side as i8 + 8 * turns_ahead]);
    emitter.load_leaf(side);
}

impl Turns for Duel<'_> {
    fn enqueue(&self, emitter: &mut Emitter<'_>, side: usize, places: i8, address: Register) {
        emit!(emitter; mov [BYTE rsi + Rq(PROCESSES[side]) * 8 + 4 * side as i8 + 8 * places], Rd(address));
    }

    fn count_split(&self, emitter: &mut Emitter<'_>, side: usize) {
        emit!(emitter; cmp Rd(PROCESSES[side]), emitter.max_processes; adc Rd(PROCESSES[side]), BYTE 0);
    }

    fn count_death(&self, emitter: &mut Emitter<'_>, side: usize) {
        emit!(emitter; dec Rd(PROCESSES[side]); jz =>self.deaths[side]);
    }

    fn next_step(&self, emitter: &mut Emitter<'_>, side: usize) {
        fetch(emitter, side, 1);
        if side == 1 {
            emit!(emitter; add rsi, BYTE 8; cmp rsi, [rsp]; je =>self.leaves[0].exit);
        }
        // With a choice at the end of each word, the processor would have to learn each one apart.
        emit!(emitter; jmp =>self.leaves[1 - side].choice);
    }
}
