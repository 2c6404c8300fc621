//! The portable hot loop: two warriors that take turns.

#![allow(unsafe_code)]

use std::hint::{cold_path, select_unpredictable};

use super::cell::Cell;
use super::memory::Access;
use super::queues::Queues;
use super::slots::FromStart;
use super::step::step;
use crate::pspace::PSpaces;
use crate::semantics::Flow;

/// Gives the warriors of both sides so many turns, at least one. Returns the loser as soon as there is one, which ends
/// the duel. Side 0 must be next.
///
/// # Safety
///
/// `cells` and `queues` must hold [the invariant](super::memory).
#[inline(never)]
pub(super) unsafe fn play<const BY_TABLE: bool>(
    queues: &mut Queues<FromStart>,
    warriors: &[usize; 2],
    cells: &mut [Cell],
    pspaces: &mut PSpaces,
    limit: u32,
    turns: usize,
) -> Option<usize> {
    assert!(queues.head.is_multiple_of(2) && (0..2).all(|side| queues.processes(side) > 0));
    queues.make_room(turns);
    let FromStart(pc) = queues.slots[queues.head];
    let mut memory = Access::new(cells, pspaces, 0, pc);
    let slots = queues.slots.as_mut_ptr();
    let [mut head, mut first, mut second, stop] =
        [queues.head, queues.tails[0], queues.tails[1], queues.head + 2 * turns].map(|slot| slots.wrapping_add(slot));
    let full = (limit as usize).saturating_mul(2 * size_of::<FromStart>());
    while head != stop {
        // SAFETY: both sides have a process, `make_room` has left space for all these turns, and each step keeps the
        // invariant that the caller promised.
        unsafe {
            if !take_turn::<BY_TABLE>(&mut memory, &warriors[0], head, &mut first, full) {
                cold_path();
                return Some(warriors[0]);
            }
            if !take_turn::<BY_TABLE>(&mut memory, &warriors[1], head.add(1), &mut second, full) {
                cold_path();
                return Some(warriors[1]);
            }
            head = head.add(2);
        }
    }
    let index = |slot: *mut FromStart| (slot.addr() - slots.addr()) / size_of::<FromStart>();
    (queues.head, queues.tails) = (index(head), [index(first), index(second)]);
    None
}

/// Runs `memory.next`, the process in the slot `head`, and fetches the one after it. Returns whether the warrior
/// lives on. A queue is full when it spans `full` bytes.
///
/// # Safety
///
/// As for [`Access::execute`] of `memory.next`, and for [`queue`]. The slot after `head` must hold the other side's next
/// process, below the core size.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn take_turn<const BY_TABLE: bool>(
    memory: &mut Access<'_>,
    warrior: &usize,
    head: *mut FromStart,
    tail: &mut *mut FromStart,
    full: usize,
) -> bool {
    // SAFETY: promised by the caller.
    unsafe {
        step::<BY_TABLE>(
            memory,
            warrior,
            (*head.add(1)).0,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |flow| queue(flow, head, tail, full),
        )
    }
}

/// # Safety
///
/// `head` and `tail` must point into one array, in which the four slots from `tail` on may be written.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn queue(flow: Flow, head: *mut FromStart, tail: &mut *mut FromStart, full: usize) -> bool {
    // SAFETY: promised by the caller.
    unsafe {
        match flow {
            Flow::Go(next) => {
                **tail = FromStart(next);
                *tail = tail.add(2);
            }
            Flow::Split { next, target } => {
                (**tail, *tail.add(2)) = (FromStart(next), FromStart(target));
                *tail = select_unpredictable(tail.addr() - head.addr() < full, tail.add(4), tail.add(2));
            }
            Flow::Die(_) => return *tail != head.add(2),
        }
    }
    true
}
