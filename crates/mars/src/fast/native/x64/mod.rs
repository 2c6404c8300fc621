//! Native code for x86-64, using only instructions that every such processor has.

/// Adds instructions to an `Emitter`.
macro_rules! emit {
    ($emitter:ident $($code:tt)*) => {
        dynasmrt::dynasm!($emitter.assembler; .arch x64 $($code)*)
    };
}

mod dispatch;
mod duel;
mod emitter;
mod melee;
mod operands;
mod words;

use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};

use self::emitter::Assembly;
use super::plan::Plan;
use super::{MARGIN, Program};
use crate::Settings;
use crate::fast::cell::Cell;
use crate::fast::slots::FromEnd;

pub(super) struct Code {
    memory: ExecutableBuffer,
    core_size: usize,
    /// In a melee, where each warrior's steps start.
    entries: Vec<usize>,
}

impl Code {
    pub fn new(settings: &Settings, plan: &Plan) -> Option<Self> {
        let Assembly { bytes, pointers, entries } = match plan {
            Plan::Duel(cases) => duel::assemble(settings, plan, cases),
            Plan::Melee { shared, own } => melee::assemble(settings, plan, shared, own),
        };
        let mut memory = MutableBuffer::new(bytes.len()).ok()?;
        memory.set_len(bytes.len());
        memory.copy_from_slice(&bytes);
        let start = memory.as_ptr().addr();
        for (place, target) in pointers {
            memory[place..][..size_of::<usize>()].copy_from_slice(&(start + target).to_le_bytes());
        }
        Some(Self { memory: memory.make_exec().ok()?, core_size: settings.core_size as usize, entries })
    }

    /// # Safety
    ///
    /// `frame` must be of the kind that the code was made for, and each of its queues must have a process, and room for
    /// every step before the one in the slot `stop`. They and `cells` must hold [the invariant](crate::fast::memory).
    unsafe fn call<Frame>(&self, cells: &mut [Cell], frame: *mut Frame, stop: *mut FromEnd) {
        type Function<Frame> = extern "sysv64" fn(*mut Cell, *mut Frame, *mut FromEnd);
        assert!(cells[self.core_size..] == [Program::margin(); MARGIN]);
        // SAFETY: the memory starts with a function of this type. It keeps the invariant, and the margin turns back a
        // process that steps off the end, so it stays within `cells`. Any leaf leads to code.
        unsafe {
            let function = std::mem::transmute::<*const u8, Function<Frame>>(self.memory.as_ptr());
            function(cells.as_mut_ptr().add(self.core_size), frame, stop);
        }
    }
}
