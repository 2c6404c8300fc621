//! The process queues of a duel.

use super::buffer::Buffer;
use super::lines::Line;
use super::slots::Slot;

/// Both queues in one array, in the order in which they will run: side 0's processes are in the even slots from
/// `head` on, and side 1's in the odd ones. Nothing wraps round; the slots slide back now and then.
#[derive(Default)]
pub(super) struct Queues<S> {
    pub slots: Buffer<S>,
    pub head: usize,
    /// Each side's first free slot.
    pub tails: [usize; 2],
}

impl<S: Slot> Queues<S> {
    /// Neither line may be empty.
    pub fn start(&mut self, lines: [&Line; 2], first_side: usize, core_size: u32) {
        self.head = first_side;
        self.tails = [0, 1].map(|side| self.next_slot(side));
        self.make_room(lines[0].processes.max(lines[1].processes));
        for (side, line) in lines.into_iter().enumerate() {
            line.addresses(core_size).for_each(|pc| self.push(side, pc, core_size));
        }
    }

    pub fn processes(&self, side: usize) -> usize {
        (self.tails[side] - self.head) / 2
    }

    /// The slot of the side's next process.
    pub fn next_slot(&self, side: usize) -> usize {
        self.head + (self.head + side) % 2
    }

    pub fn next_address(&self, side: usize, core_size: u32) -> u32 {
        self.slots[self.next_slot(side)].address(core_size)
    }

    /// The processes of the side that has fewer, and each side's next address.
    pub fn survey(&self, core_size: u32) -> (usize, [u32; 2]) {
        (self.processes(0).min(self.processes(1)), [0, 1].map(|side| self.next_address(side, core_size)))
    }

    pub fn push(&mut self, side: usize, address: u32, core_size: u32) {
        self.slots[self.tails[side]] = S::new(address, core_size);
        self.tails[side] += 2;
    }

    /// Leaves space for all that so many turns can queue: two processes a side, which is four slots, in each.
    pub fn make_room(&mut self, turns: usize) {
        let (start, end) = (self.head & !1, self.tails[0].max(self.tails[1]));
        if start >= 4 * (end - start) {
            self.slots.copy_within(start..end, 0);
            self.tails = self.tails.map(|tail| tail - start);
            self.head -= start;
        }
        let needed = self.tails[0].max(self.tails[1]) + 4 * turns;
        if self.slots.len() < needed {
            self.slots.resize(needed, S::default());
        }
    }
}
