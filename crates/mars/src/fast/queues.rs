//! The process queues of a duel.

use super::lines::{Line, address};

/// Both queues in one array, in the order in which they will run: side 0's processes are in the even slots from
/// `head` on, and side 1's in the odd ones. Nothing wraps round; the slots slide back now and then.
#[derive(Default)]
pub(super) struct Queues {
    /// Each is a process's address, give or take the core size, as an `i32`.
    pub slots: Vec<u32>,
    pub head: usize,
    /// Each side's first free slot.
    pub tails: [usize; 2],
}

impl Queues {
    /// Neither line may be empty. `bias` is taken from every address.
    pub fn start(&mut self, lines: [&Line; 2], first_side: usize, core_size: u32, bias: u32) {
        self.head = first_side;
        self.tails = [0, 1].map(|side| self.next_slot(side));
        self.make_room(lines[0].processes.max(lines[1].processes));
        for (side, line) in lines.into_iter().enumerate() {
            line.addresses(core_size).for_each(|pc| self.push(side, pc.wrapping_sub(bias)));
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
        address(self.slots[self.next_slot(side)], core_size)
    }

    pub fn push(&mut self, side: usize, slot: u32) {
        self.slots[self.tails[side]] = slot;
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
            self.slots.resize(needed, 0);
        }
    }
}
