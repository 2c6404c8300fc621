//! The portable hot loop of a melee: a ring of warriors.

#![allow(unsafe_code)]

use std::cell::Cell as Shared;
use std::hint::{cold_path, select_unpredictable};

use super::cell::Cell;
use super::melee::Melee;
use super::memory::Access;
use super::slots::{FromEnd, Slot};
use super::step::{Player, step};
use crate::pspace::PSpaces;
use crate::semantics::Flow;

/// A living warrior, and the slots of its line that hold processes.
struct Seat<'a> {
    player: Player,
    head: Shared<*mut FromEnd>,
    tail: Shared<*mut FromEnd>,
    next: Shared<Option<&'a Self>>,
}

/// As [`Melee::play`] does, for two or more warriors.
///
/// # Safety
///
/// `cells` and the lines must hold [the invariant](super::memory).
#[inline(never)]
pub(super) unsafe fn play<const BY_TABLE: bool>(
    melee: &mut Melee,
    cells: &mut [Cell],
    pspaces: &mut PSpaces,
    limit: u32,
    steps: usize,
) -> usize {
    assert!(melee.order.len() >= 2 && melee.is_sound());
    melee.make_room(steps);
    let (size, full) = (cells.len() as u32, (limit as usize).saturating_mul(size_of::<FromEnd>()));
    let mut memory = Access::new(cells, pspaces, 0, melee.lines[melee.order[0]].front(size));
    let seat = |&warrior: &usize| {
        let line = &mut melee.lines[warrior];
        let head = line.slots.as_mut_ptr().wrapping_add(line.head);
        Seat {
            player: Player::new(warrior),
            head: head.into(),
            tail: head.wrapping_add(line.processes).into(),
            next: None.into(),
        }
    };
    let seats: Vec<_> = melee.order.iter().map(seat).collect();
    seats.iter().zip(seats.iter().cycle().skip(1)).for_each(|(seat, next)| seat.next.set(Some(next)));
    let (mut seat, mut left) = (&seats[0], steps);
    while left > 0 {
        left -= 1;
        // SAFETY: every seat has a next one and a process, `make_room` has left space for all these steps, and each
        // keeps the invariant that the caller promised.
        unsafe {
            let next = seat.next.get().unwrap_unchecked();
            let (following, head, tail) = ((*next.head.get()).address(size), seat.head.get().add(1), seat.tail.get());
            seat.head.set(head);
            if !step::<BY_TABLE>(
                &mut memory,
                &seat.player,
                following,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |flow| seat.queue(flow, [head, tail], full, size),
            ) {
                cold_path();
                break;
            }
            seat = next;
        }
    }
    for Seat { player, head, tail, .. } in &seats {
        let line = &mut melee.lines[player.warrior];
        let [head, tail] =
            [head, tail].map(|slot| (slot.get().addr() - line.slots.as_ptr().addr()) / size_of::<FromEnd>());
        (line.head, line.processes) = (head, tail - head);
    }
    melee.pass_turn(steps - left);
    steps - left
}

impl Seat<'_> {
    /// Returns whether the warrior lives on. Its line is full when it spans `full` bytes.
    ///
    /// # Safety
    ///
    /// `head` and `tail` must be this seat's, and the two slots from `tail` on may be written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn queue(&self, flow: Flow, [head, tail]: [*mut FromEnd; 2], full: usize, size: u32) -> bool {
        // SAFETY: promised by the caller.
        unsafe {
            match flow {
                Flow::Go(next) => {
                    *tail = FromEnd::new(next, size);
                    self.tail.set(tail.add(1));
                }
                Flow::Split { next, target } => {
                    (*tail, *tail.add(1)) = (FromEnd::new(next, size), FromEnd::new(target, size));
                    self.tail.set(select_unpredictable(
                        tail.add(1).addr() - head.addr() < full,
                        tail.add(2),
                        tail.add(1),
                    ));
                }
                Flow::Die(_) => return head != tail,
            }
        }
        true
    }
}
