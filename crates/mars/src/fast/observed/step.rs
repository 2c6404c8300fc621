//! One step under observation.

use super::Wide;
use crate::fast::cell::Cell;
use crate::fast::hot_words::{LEAVES, choose_leaf};
use crate::pspace::PSpaces;
use crate::semantics::{self, Flow, Memory};
use crate::{Field, Observer, Settings, Write};

/// A ring of processes, whose ends stay in registers until it is dropped.
pub(super) struct Queue<'a> {
    slots: &'a mut Wide<u16>,
    head: u16,
    tail: u16,
    ends: &'a mut [u16; 2],
}

impl<'a> Queue<'a> {
    #[inline(always)]
    pub fn new((slots, ends): &'a mut (Box<Wide<u16>>, [u16; 2])) -> Self {
        Self { slots, head: ends[0], tail: ends[1], ends }
    }

    #[inline(always)]
    pub fn len(&self) -> u16 {
        self.tail.wrapping_sub(self.head)
    }

    #[inline(always)]
    pub fn front(&self) -> u16 {
        self.slots[usize::from(self.head)]
    }

    #[inline(always)]
    fn push(&mut self, address: u32) {
        self.slots[usize::from(self.tail)] = address as u16;
        self.tail = self.tail.wrapping_add(1);
    }
}

impl Drop for Queue<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.ends = [self.head, self.tail];
    }
}

pub(super) struct Core<'a, O> {
    cells: &'a mut Wide<u64>,
    size: u32,
    process_limit: u16,
    pspaces: &'a mut PSpaces,
    observer: &'a mut O,
    warrior: usize,
    /// The next step's address and cell. Fetching it early shortens the wait after a mispredicted branch.
    next: (u16, Cell),
}

impl<'a, O: Observer> Core<'a, O> {
    #[inline(always)]
    pub fn new(
        cells: &'a mut Wide<u64>,
        settings: &Settings,
        pspaces: &'a mut PSpaces,
        observer: &'a mut O,
        pc: u16,
    ) -> Self {
        let (size, process_limit) = (settings.core_size, settings.max_processes as u16);
        let next = (pc, cells[usize::from(pc)].into());
        Self { cells, size, process_limit, pspaces, observer, warrior: 0, next }
    }

    #[inline(always)]
    pub fn fetch(&mut self, pc: u16) {
        self.next = (pc, self.load(pc.into()));
    }

    #[inline(always)]
    fn write(&mut self, address: u32, after: Cell, how: Write) {
        let before = Cell::from(std::mem::replace(&mut self.cells[usize::from(address as u16)], after.into()));
        if address as u16 == self.next.0 {
            std::hint::cold_path();
            self.next.1 = after;
        }
        self.observer.write(self.warrior, address, how, before.instruction(), after.instruction());
    }

    /// Returns whether the warrior lives on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn go_on(&mut self, flow: Flow, pc: u32, queue: &mut Queue<'_>) -> bool {
        match flow {
            Flow::Go(next) => queue.push(next),
            Flow::Split { next, target } => {
                queue.push(next);
                if queue.len() < self.process_limit {
                    queue.push(target);
                    self.observer.spawn(self.warrior, target);
                }
            }
            Flow::Die(cause) => {
                self.observer.death(self.warrior, pc, cause, queue.len().into());
                return queue.len() > 0;
            }
        }
        true
    }
}

/// Runs the cell that was fetched, which is at the front of `queue`, and fetches the one at `following`. Returns whether
/// the warrior lives on.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn step(core: &mut Core<'_, impl Observer>, warrior: usize, queue: &mut Queue<'_>, following: u16) -> bool {
    let (pc, running) = (u32::from(core.next.0), core.next.1);
    (core.warrior, queue.head) = (warrior, queue.head.wrapping_add(1));
    core.fetch(following);
    core.observer.execute(warrior, pc, running.instruction());
    macro_rules! hot {
        ($leaf:literal) => {{
            let flow = semantics::execute(core, const { LEAVES[$leaf].unwrap() }, pc, running);
            core.go_on(flow, pc, queue)
        }};
    }
    macro_rules! any {
        () => {{
            // Lending a copy lets the original stay in registers.
            let lent = Core { cells: core.cells, pspaces: core.pspaces, observer: core.observer, ..*core };
            let flow = execute_any(lent, pc, running);
            core.fetch(following);
            core.go_on(flow, pc, queue)
        }};
    }
    let leaf = running.leaf();
    // Unoptimised leaves would be slow to build and no faster.
    if cfg!(debug_assertions) { any!() } else { choose_leaf!(leaf, hot, any!()) }
}

#[inline(never)]
fn execute_any(mut core: Core<'_, impl Observer>, pc: u32, running: Cell) -> Flow {
    semantics::execute(&mut core, LEAVES[usize::from(running.leaf())].unwrap_or(running.word()), pc, running)
}

impl<O: Observer> Memory for Core<'_, O> {
    type Cell = Cell;

    #[inline(always)]
    fn size(&self) -> u32 {
        self.size
    }

    #[inline(always)]
    fn load(&self, address: u32) -> Cell {
        self.cells[usize::from(address as u16)].into()
    }

    #[inline(always)]
    fn field(cell: Cell, field: Field) -> u32 {
        cell.field(field)
    }

    #[inline(always)]
    fn store(&mut self, address: u32, cell: Cell, from: u32) {
        self.write(address, cell, Write::Copy { from });
    }

    #[inline(always)]
    fn store_field(&mut self, address: u32, field: Field, value: u32, how: Write) {
        self.write(address, self.load(address).with_field(field, value), how);
    }

    fn load_pspace(&mut self, index: u32) -> u32 {
        self.observer.read_pspace(self.warrior, index % self.pspaces.size());
        self.pspaces.get(self.warrior, index)
    }

    fn store_pspace(&mut self, index: u32, value: u32) {
        self.pspaces.set(self.warrior, index, value);
        self.observer.write_pspace(self.warrior, index % self.pspaces.size(), value);
    }

    #[inline(always)]
    fn note_read(&mut self, address: u32) {
        self.observer.read(self.warrior, address);
    }

    #[inline(always)]
    fn fold_read(&self, _: u32, address: u32) -> u32 {
        address
    }

    #[inline(always)]
    fn fold_write(&self, _: u32, address: u32) -> u32 {
        address
    }
}
