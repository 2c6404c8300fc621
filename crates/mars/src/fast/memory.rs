//! Core as the fast engine keeps it: read and written without bounds checks.
//!
//! All unchecked indexing, here and in native code, rests on one invariant: **every field in core and every queued
//! address is below the core size**. `Match::new` checks it for the warriors' code, `Engine::load` reduces their first
//! addresses, and `semantics::execute` every address and value that it makes. In a queue that native code may run, an
//! address may also lie in the margin, as `FromEnd` describes. Slots outside a queue may hold anything, and are never read.

#![allow(unsafe_code)]

use super::cell::Cell;
use super::imps::{self, LastStride};
use crate::pspace::PSpaces;
use crate::semantics::{self, Flow, Memory};
use crate::word::Word;
use crate::{Field, Write};

/// What one instruction may touch.
pub(super) struct Access<'a> {
    /// Core, without its margin.
    pub cells: &'a mut [Cell],
    pub pspaces: &'a mut PSpaces,
    pub warrior: usize,
    /// The instruction that runs after this one, fetched early so that a mispredicted choice of its word is found
    /// out at once. A copy to its address fetches it again.
    pub next: Fetched,
}

#[derive(Clone, Copy)]
pub(super) struct Fetched {
    pub pc: u32,
    pub leaf: u8,
}

impl<'a> Access<'a> {
    /// With the process at `pc` fetched, as the first to run.
    pub fn new(cells: &'a mut [Cell], pspaces: &'a mut PSpaces, warrior: usize, pc: u32) -> Self {
        Self { next: Fetched { pc, leaf: cells[pc as usize].leaf() }, cells, pspaces, warrior }
    }

    /// # Safety
    ///
    /// `pc` must be below the core size.
    #[inline(always)]
    pub unsafe fn fetch(&self, pc: u32) -> Fetched {
        // SAFETY: promised by the caller. Debug builds check it.
        Fetched { pc, leaf: unsafe { self.cells.get_unchecked(pc as usize) }.leaf() }
    }

    /// Keeps the invariant, whatever `word` is, and returns only addresses below the core size.
    ///
    /// # Safety
    ///
    /// Every field in `cells` must be below the core size, and so must `pc`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn execute(&mut self, word: Word, pc: u32) -> Flow {
        let mut memory = Unchecked(self);
        let running = memory.load(pc);
        semantics::execute(&mut memory, word, pc, running)
    }

    /// As [`Self::execute`], but faster for an imp.
    ///
    /// # Safety
    ///
    /// As for [`Self::execute`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn execute_guessing(&mut self, word: Word, pc: u32, last: &LastStride) -> Flow {
        let mut memory = Unchecked(self);
        let running = memory.load(pc);
        match imps::stride(word, running.a, running.b) {
            Some(stride) => {
                semantics::execute(&mut memory, imps::PLAINEST, pc, Loaded { b: last.guess(stride), ..running })
            }
            None => semantics::execute(&mut memory, word, pc, running),
        }
    }
}

/// Its methods trust their addresses, so only [`Access`] makes one, and lends it only to the semantics.
struct Unchecked<'a, 'b>(&'a mut Access<'b>);

impl Unchecked<'_, '_> {
    #[inline(always)]
    fn cell(&mut self, address: u32) -> &mut Cell {
        // SAFETY: the semantics made the address, from a core that holds the invariant. Debug builds check it.
        unsafe { self.0.cells.get_unchecked_mut(address as usize) }
    }
}

/// A cell, with its fields loaded apart as they are stored. A load of all of it must wait for any store of a field to
/// finish, so the compiler should keep that only for the few instructions that use it.
#[derive(Clone, Copy)]
struct Loaded {
    whole: Cell,
    a: u16,
    b: u16,
}

impl PartialEq for Loaded {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.whole == other.whole
    }
}

impl Memory for Unchecked<'_, '_> {
    type Cell = Loaded;

    #[inline(always)]
    fn size(&self) -> u32 {
        self.0.cells.len() as u32
    }

    #[inline(always)]
    fn load(&self, address: u32) -> Loaded {
        // SAFETY: as in `cell`.
        let cell = unsafe { self.0.cells.get_unchecked(address as usize) };
        // SAFETY: as in `store_field`.
        let quarters = unsafe { &*std::ptr::from_ref(cell).cast::<[u16; 4]>() };
        Loaded { a: quarters[Cell::quarter_of(Field::A)], b: quarters[Cell::quarter_of(Field::B)], whole: *cell }
    }

    #[inline(always)]
    fn field(cell: Loaded, field: Field) -> u32 {
        match field {
            Field::A => cell.a.into(),
            Field::B => cell.b.into(),
        }
    }

    #[inline(always)]
    fn store(&mut self, address: u32, cell: Loaded, _: u32) {
        *self.cell(address) = cell.whole;
        if address == self.0.next.pc {
            std::hint::cold_path();
            // SAFETY: the pointer comes from a reference. Being volatile keeps this a rarely taken branch; a
            // conditional move would make the next instruction wait for this one.
            self.0.next.leaf = unsafe { std::ptr::read_volatile(self.cell(address)) }.leaf();
        }
    }

    #[inline(always)]
    fn store_field(&mut self, address: u32, field: Field, value: u32, _: Write) {
        let quarters = std::ptr::from_mut(self.cell(address)).cast::<[u16; 4]>();
        // SAFETY: the pointer comes from a reference to a `u64`, which is four such numbers and aligned for them.
        unsafe { (*quarters)[Cell::quarter_of(field)] = value as u16 };
    }

    fn load_pspace(&mut self, index: u32) -> u32 {
        let value = self.0.pspaces.get(self.0.warrior, index);
        // P-space comes from outside the engine, so the invariant does not cover it.
        assert!(value < self.size());
        value
    }

    fn store_pspace(&mut self, index: u32, value: u32) {
        self.0.pspaces.set(self.0.warrior, index, value);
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
