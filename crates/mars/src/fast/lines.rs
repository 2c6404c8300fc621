//! The process queues of a melee: a line for each warrior.

use super::buffer::Buffer;
use super::slots::{FromEnd, Slot};

/// Nothing wraps round; the slots slide back now and then.
#[derive(Default)]
pub(super) struct Line {
    /// The processes, from `head` on.
    pub slots: Buffer<FromEnd>,
    pub head: usize,
    pub processes: usize,
}

impl Line {
    pub fn start(&mut self, address: u32, core_size: u32) {
        (self.head, self.processes) = (0, 0);
        self.make_room(1);
        self.push(address, core_size);
    }

    /// The next process's address.
    pub fn front(&self, core_size: u32) -> u32 {
        self.slots[self.head].address(core_size)
    }

    pub fn addresses(&self, core_size: u32) -> impl Iterator<Item = u32> {
        self.slots[self.head..][..self.processes].iter().map(move |slot| slot.address(core_size))
    }

    pub fn pop(&mut self, core_size: u32) -> u32 {
        let address = self.front(core_size);
        (self.head, self.processes) = (self.head + 1, self.processes - 1);
        address
    }

    pub fn push(&mut self, address: u32, core_size: u32) {
        self.slots[self.head + self.processes] = FromEnd::new(address, core_size);
        self.processes += 1;
    }

    /// Leaves space for the warrior to split in each of so many turns.
    pub fn make_room(&mut self, turns: usize) {
        if self.head >= 4 * self.processes {
            self.slots.copy_within(self.head..self.head + self.processes, 0);
            self.head = 0;
        }
        let needed = self.head + self.processes + 2 * turns;
        if self.slots.len() < needed {
            self.slots.resize(needed, FromEnd::default());
        }
    }
}
