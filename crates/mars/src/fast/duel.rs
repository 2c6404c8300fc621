//! The portable hot loop: two warriors that take turns.

#![allow(unsafe_code)]

use std::hint::cold_path;

use super::cell::Cell;
use super::memory::Access;
use super::queues::Queues;
use super::slots::FromStart;
use super::step::{Player, step};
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
    let [mut head, stop] = [queues.head, queues.head + 2 * turns].map(|slot| slots.wrapping_add(slot));
    let ([mut first, mut second], limit) = ([0, 1].map(|side| queues.processes(side)), limit as usize);
    let players = warriors.map(Player::new);
    while head != stop {
        // SAFETY: both sides have a process, `make_room` has left space for all these turns, and each step keeps the
        // invariant that the caller promised.
        unsafe {
            if !take_turn::<BY_TABLE>(&mut memory, &players[0], head, &mut first, limit) {
                cold_path();
                return Some(warriors[0]);
            }
            if !take_turn::<BY_TABLE>(&mut memory, &players[1], head.add(1), &mut second, limit) {
                cold_path();
                return Some(warriors[1]);
            }
            head = head.add(2);
        }
    }
    queues.head += 2 * turns;
    queues.tails = [queues.head + 2 * first, queues.head + 1 + 2 * second];
    None
}

/// Runs `memory.next`, the process in the slot `head`, and fetches the one after it. Returns whether the warrior
/// lives on.
///
/// # Safety
///
/// As for [`Access::execute`] of `memory.next`, and for [`queue`]. The slot after `head` must hold the other side's next
/// process, below the core size.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn take_turn<const BY_TABLE: bool>(
    memory: &mut Access<'_>,
    player: &Player,
    head: *mut FromStart,
    processes: &mut usize,
    limit: usize,
) -> bool {
    // SAFETY: promised by the caller.
    unsafe {
        step::<BY_TABLE>(
            memory,
            player,
            (*head.add(1)).0,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |flow| queue(flow, head, processes, limit),
        )
    }
}

/// # Safety
///
/// The side's processes must be in every other slot from `head` on, and the four slots after them may be written.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn queue(flow: Flow, head: *mut FromStart, processes: &mut usize, limit: usize) -> bool {
    // SAFETY: promised by the caller.
    unsafe {
        let tail = head.add(2 * *processes);
        match flow {
            Flow::Go(next) => *tail = FromStart(next),
            Flow::Split { next, target } => {
                (*tail, *tail.add(2)) = (FromStart(next), FromStart(target));
                *processes += usize::from(*processes < limit);
            }
            Flow::Die(_) => {
                *processes -= 1;
                return *processes != 0;
            }
        }
    }
    true
}
