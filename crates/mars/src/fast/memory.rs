//! Core as the fast engine keeps it: read and written without bounds checks.

use super::cell::Cell;
use crate::pspace::PSpaces;
use crate::semantics::Memory;
use crate::{Field, Write};

/// What one instruction may touch.
///
/// Invariant, on which all unchecked indexing rests: every field in `cells`, every value in P-space and every
/// queued address is below `cells.len()`. `Match::new` checks it for the warriors' code, and
/// `semantics::execute` reduces every address and value that it makes.
pub(super) struct Access<'a> {
    pub cells: &'a mut [Cell],
    pub pspaces: &'a mut PSpaces,
    pub warrior: usize,
    /// The instruction that runs after this one, fetched early so that its loads need not wait for this
    /// one's stores. A write to its address fetches it again.
    pub next: Fetched,
}

#[derive(Clone, Copy)]
pub(super) struct Fetched {
    pub pc: u32,
    pub cell: Cell,
}

#[allow(unsafe_code)]
impl Access<'_> {
    #[inline(always)]
    fn cell(&mut self, address: u32) -> &mut Cell {
        // SAFETY: by the invariant of `Access`. Debug builds check it.
        unsafe { self.cells.get_unchecked_mut(address as usize) }
    }

    #[inline(always)]
    fn after_write(&mut self, address: u32) {
        if address == self.next.pc {
            std::hint::cold_path();
            // SAFETY: the pointer comes from a reference. Being volatile keeps this a rarely taken branch; a
            // conditional move would make the next instruction wait for this one.
            self.next.cell = unsafe { std::ptr::read_volatile(self.cell(address)) };
        }
    }
}

#[allow(unsafe_code)]
impl Memory for Access<'_> {
    type Cell = Cell;

    #[inline(always)]
    fn size(&self) -> u32 {
        self.cells.len() as u32
    }

    #[inline(always)]
    fn load(&self, address: u32) -> Cell {
        // SAFETY: by the invariant of `Access`. Debug builds check it.
        unsafe { *self.cells.get_unchecked(address as usize) }
    }

    #[inline(always)]
    fn field(cell: Cell, field: Field) -> u32 {
        cell.field(field)
    }

    #[inline(always)]
    fn store(&mut self, address: u32, cell: Cell, _: u32) {
        *self.cell(address) = cell;
        self.after_write(address);
    }

    #[inline(always)]
    fn store_field(&mut self, address: u32, field: Field, value: u32, _: Write) {
        let cell = self.cell(address);
        // SAFETY: the pointer comes from a reference. Being volatile keeps the store as wide as the cell; after a
        // narrower one, the next load of the cell would stall.
        unsafe { std::ptr::write_volatile(cell, cell.with_field(field, value)) };
        self.after_write(address);
    }

    fn load_pspace(&mut self, index: u32) -> u32 {
        self.pspaces.get(self.warrior, index)
    }

    fn store_pspace(&mut self, index: u32, value: u32) {
        self.pspaces.set(self.warrior, index, value);
    }

    #[inline(always)]
    fn note_read(&mut self, _: u32) {}

    #[inline(always)]
    fn fold_read(&self, _: u32, address: u32) -> u32 {
        address
    }

    #[inline(always)]
    fn fold_write(&self, _: u32, address: u32) -> u32 {
        address
    }
}
