//! Code for a ring of warriors. Whoever takes a step is side 0, with its seat in `rsi` and the end of its line in
//! `r9`. The next warrior is side 1, with its seat in `r10`.

use std::cell::Cell as Shared;
use std::mem::offset_of;

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::Code;
use super::dispatch::Leaves;
use super::emitter::{Assembler, Assembly, Emitter, LEAF, PC, Register, Turns};
use crate::Settings;
use crate::fast::cell::Cell;
use crate::fast::melee::Melee;
use crate::fast::native::plan::{Case, Plan};
use crate::fast::slots::FromEnd;

/// A living warrior. The code is given the first, and updates `head` and `processes` in all. Seats point at each
/// other, so they are only ever shared: a mutable borrow of one would end the others' right to point at it.
#[repr(C)]
struct Seat {
    head: Shared<*mut FromEnd>,
    processes: Shared<u64>,
    next: Shared<*const Seat>,
    /// The code with which this warrior's steps start.
    entry: *const u8,
}

const HEAD: i8 = offset_of!(Seat, head) as i8;
const PROCESSES: i8 = offset_of!(Seat, processes) as i8;
const NEXT: i8 = offset_of!(Seat, next) as i8;
const ENTRY: i8 = offset_of!(Seat, entry) as i8;

impl Code {
    /// Takes so many steps, or fewer if a warrior dies or the next word has no code, and returns how many.
    ///
    /// # Safety
    ///
    /// `cells` and the lines must hold [the invariant](crate::fast::memory).
    pub unsafe fn run_melee(&self, melee: &mut Melee, cells: &mut [Cell], steps: usize) -> usize {
        let count = melee.order.len();
        assert!(count >= 2 && melee.is_sound());
        melee.make_room(steps);
        let seat = |&warrior: &usize| {
            let line = &mut melee.lines[warrior];
            Seat {
                head: Shared::new(line.slots.as_mut_ptr().wrapping_add(line.head)),
                processes: Shared::new(line.processes as u64),
                next: Shared::new(std::ptr::null()),
                entry: self.memory.as_ptr().wrapping_add(self.entries[warrior]),
            }
        };
        let seats: Vec<_> = melee.order.iter().map(seat).collect();
        (0..count).for_each(|place| seats[place].next.set(&seats[(place + 1) % count]));
        let stop = seats[steps % count].head.get().wrapping_add(steps / count);
        // SAFETY: code with entries is for a melee. The seats form a ring, and their lines have room. The code
        // writes only to a seat's `Shared` fields. The caller promises the invariant.
        unsafe { self.call(cells, seats.as_ptr().cast_mut(), stop) };
        let mut taken = 0;
        for (&warrior, seat) in melee.order.iter().zip(seats) {
            let line = &mut melee.lines[warrior];
            let head = (seat.head.get().addr() - line.slots.as_ptr().addr()) / size_of::<FromEnd>();
            taken += head - line.head;
            (line.head, line.processes) = (head, seat.processes.get() as usize);
        }
        melee.pass_turn(taken);
        taken
    }
}

struct Ring {
    leaves: Leaves,
    done: DynamicLabel,
}

pub(super) fn assemble(settings: &Settings, plan: &Plan, shared: &[Case], own: &[Vec<Case>]) -> Assembly {
    let mut assembler = Assembler::new(0);
    let ring = Ring { leaves: Leaves::new(&mut assembler, 0, shared), done: assembler.new_dynamic_label() };
    let mut emitter = Emitter::new(assembler, settings, plan, &ring);
    ring.enter_and_leave(&mut emitter);
    let entries = own.iter().map(|cases| ring.place_warrior(&mut emitter, cases)).collect();
    emitter.place_leaves(&ring.leaves, shared);
    emitter.finish(entries)
}

impl Ring {
    fn enter_and_leave(&self, emitter: &mut Emitter<'_>) {
        emitter.begin_function();
        emit!(emitter; mov r10, rsi);
        fetch_next(emitter);
        self.next_step(emitter, 0);
        emit!(emitter; =>self.leaves.exit; sub QWORD [BYTE rsi + HEAD], BYTE 4; =>self.done);
        emitter.end_function();
        emitter.place(self.leaves.choice);
        emitter.choose_word(&self.leaves, []);
    }

    /// The start of a warrior's steps, and its own copies of its commonest words. Returns the entry.
    fn place_warrior(&self, emitter: &mut Emitter<'_>, cases: &[Case]) -> usize {
        emit!(emitter; .align 64);
        let entry = emitter.assembler.offset().0;
        emit!(emitter
            ; mov Rq(PC[0]), Rq(PC[1]); mov Rq(LEAF[0]), Rq(LEAF[1])
            ; mov rsi, r10; mov r10, [BYTE r10 + NEXT]
        );
        fetch_next(emitter);
        emit!(emitter
            ; mov rax, [BYTE rsi + HEAD]; cmp rax, [rsp]; je =>self.done
            ; mov r9, [BYTE rsi + PROCESSES]; lea r9, [rax + r9 * 4]
            ; add rax, BYTE 4; mov [BYTE rsi + HEAD], rax
        );
        let tested: Vec<_> = cases.iter().map(|case| (case.leaf, emitter.assembler.new_dynamic_label())).collect();
        emitter.choose_word(&self.leaves, tested.iter().copied());
        for (case, (_, label)) in cases.iter().zip(tested) {
            emitter.place_case(0, case, label);
        }
        entry
    }
}

fn fetch_next(emitter: &mut Emitter<'_>) {
    emit!(emitter; mov rax, [BYTE r10 + HEAD]; movsxd Rq(PC[1]), DWORD [rax]);
    emitter.load_leaf(1);
}

impl Turns for Ring {
    fn enqueue(&self, emitter: &mut Emitter<'_>, _: usize, places: i8, address: Register) {
        emit!(emitter; mov [BYTE r9 + 4 * places], Rd(address));
    }

    fn count_split(&self, emitter: &mut Emitter<'_>, _: usize) {
        emit!(emitter
            ; mov rax, [BYTE rsi + PROCESSES]
            ; cmp eax, emitter.max_processes; adc eax, BYTE 0
            ; mov [BYTE rsi + PROCESSES], rax
        );
    }

    fn count_death(&self, emitter: &mut Emitter<'_>, _: usize) {
        emit!(emitter; dec QWORD [BYTE rsi + PROCESSES]; jz =>self.done);
    }

    fn next_step(&self, emitter: &mut Emitter<'_>, _: usize) {
        emit!(emitter; jmp QWORD [BYTE r10 + ENTRY]);
    }
}
