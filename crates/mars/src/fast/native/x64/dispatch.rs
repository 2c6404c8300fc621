//! The way into the code, from each step to the next, and out again.

use std::mem::offset_of;

use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler};

use super::Frame;
use super::emitter::{Emitter, LEAF, PC, PROCESSES};
use crate::Settings;
use crate::fast::native::plan::{Case, FIRST_WORD, INTERPRETED, PAST_THE_END, Plan};

/// Words with at least this share of a warrior's steps are tested for in turn. The others are found in a table.
const TESTED_SHARE: f32 = 0.03;
/// Words with at least this share start a cache line, and end with a choice of the next word of their own.
const HOT_SHARE: f32 = 0.002;

pub(super) fn is_hot(case: &Case) -> bool {
    case.share >= HOT_SHARE
}

/// A function that takes a [`Frame`]. With it come the places in it that must point to other places in it.
pub(super) fn assemble(settings: &Settings, plan: &Plan) -> (Vec<u8>, Vec<(usize, usize)>) {
    let mut assembler = VecAssembler::new(0);
    let mut label = || assembler.new_dynamic_label();
    let mut emitter = Emitter {
        plan,
        size: settings.core_size.cast_signed(),
        max_processes: settings.max_processes.cast_signed(),
        leaves: plan
            .sides
            .each_ref()
            .map(|cases| (0..usize::from(FIRST_WORD) + cases.len()).map(|_| label()).collect()),
        tables: [label(), label()],
        choices: [label(), label()],
        exits: [label(), label()],
        deaths: [label(), label()],
        asides: Vec::new(),
        assembler,
    };
    emitter.enter();
    emitter.leave();
    let starts = [0, 1].map(|side| emitter.all_leaves(side));
    let mut pointers = Vec::new();
    for (side, starts) in starts.into_iter().enumerate() {
        emit!(emitter; .align 8; =>emitter.tables[side]);
        for start in starts {
            pointers.push((emitter.assembler.offset().0, start));
            emitter.assembler.push_u64(0);
        }
    }
    (emitter.assembler.finalize().expect("every label is placed once"), pointers)
}

const fn processes_at(side: usize) -> i32 {
    (offset_of!(Frame, processes) + side * size_of::<u64>()) as i32
}

impl Emitter<'_> {
    fn enter(&mut self) {
        emit!(self
            ; push rbx; push rbp; push r12; push r13; push r14; push r15
            ; push rdi
            ; push self.size - 1
            ; push QWORD [rdi + offset_of!(Frame, stop) as i32]
            ; mov Rq(PROCESSES[0]), [rdi + processes_at(0)]
            ; mov Rq(PROCESSES[1]), [rdi + processes_at(1)]
            ; mov rsi, [rdi + offset_of!(Frame, turn) as i32]
            ; mov rax, [rdi + offset_of!(Frame, side) as i32]
            ; mov rdi, [rdi + offset_of!(Frame, core_end) as i32]
            ; movsxd Rq(PC[0]), DWORD [rsi + rax * 8]
        );
        self.load_leaf(0);
        self.fetch(1, 0);
        emit!(self; test eax, eax; jnz =>self.choices[1]);
        for side in 0..2 {
            emit!(self; =>self.choices[side]);
            self.choose_word(side);
        }
    }

    fn leave(&mut self) {
        let done = self.assembler.new_dynamic_label();
        emit!(self
            ; =>self.deaths[1]; add rsi, BYTE 8
            ; =>self.exits[0]; xor eax, eax; jmp =>done
            ; =>self.deaths[0]
            ; =>self.exits[1]; mov eax, 1
            ; =>done
            ; add rsp, BYTE 16
            ; pop rdi
            ; mov [rdi + offset_of!(Frame, side) as i32], rax
            ; mov [rdi + offset_of!(Frame, turn) as i32], rsi
            ; mov [rdi + processes_at(0)], Rq(PROCESSES[0])
            ; mov [rdi + processes_at(1)], Rq(PROCESSES[1])
            ; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx
            ; ret
        );
    }

    /// Returns where the code of each leaf starts.
    fn all_leaves(&mut self, side: usize) -> Vec<usize> {
        let mut starts = vec![0; self.leaves[side].len()];
        let mut start = |emitter: &mut Self, leaf: u8| {
            starts[usize::from(leaf)] = emitter.assembler.offset().0;
            emit!(emitter; =>emitter.leaves[side][usize::from(leaf)]);
        };
        for (case, leaf) in self.plan.sides[side].iter().zip(FIRST_WORD..=u8::MAX) {
            if is_hot(case) {
                emit!(self; .align 64);
            }
            start(self, leaf);
            self.case(side, case);
            self.write_asides();
        }
        start(self, INTERPRETED);
        emit!(self; jmp =>self.exits[side]);
        start(self, PAST_THE_END);
        emit!(self; sub Rq(PC[side]), self.size);
        self.load_leaf(side);
        emit!(self; jmp =>self.choices[side]);
        starts
    }

    /// Ends a side's step, and goes on to the other side's.
    pub fn next_step(&mut self, side: usize, is_hot: bool) {
        self.fetch(side, 1);
        if side == 1 {
            emit!(self; add rsi, BYTE 8; cmp rsi, [rsp]; je =>self.exits[0]);
        }
        if is_hot { self.choose_word(1 - side) } else { emit!(self; jmp =>self.choices[1 - side]) }
    }

    /// Processors predict a row of comparisons better than a jump through a table.
    fn choose_word(&mut self, side: usize) {
        let tested = self.plan.sides[side].iter().take_while(|case| case.share >= TESTED_SHARE).count();
        for leaf in (FIRST_WORD..).take(tested) {
            emit!(self; cmp Rb(LEAF[side]), leaf.cast_signed(); je =>self.leaves[side][usize::from(leaf)]);
        }
        emit!(self; lea rax, [=>self.tables[side]]; jmp QWORD [rax + Rq(LEAF[side]) * 8]);
    }
}
