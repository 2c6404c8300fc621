//! Imps, which copy themselves to where a process runs next. Each must wait for the last one's write before it knows
//! where its own goes, unless its stride is guessed.

use std::cell::Cell as Shared;
use std::hint::cold_path;

use crate::word::Word;
use crate::{Mode, Modifier, Opcode};

/// Every imp does what this does with its stride in the B-field.
pub(super) const PLAINEST: Word =
    Word { opcode: Opcode::Mov, modifier: Modifier::I, a_mode: Mode::Immediate, b_mode: Mode::Direct };

/// How far on the instruction with these fields copies itself, if that is all that it does.
#[inline(always)]
pub(super) fn stride(word: Word, a: u16, b: u16) -> Option<u16> {
    match (word.opcode, word.modifier, word.a_mode, word.b_mode) {
        (Opcode::Mov, Modifier::I, Mode::Immediate, Mode::Direct) => Some(b),
        (Opcode::Mov, Modifier::I, Mode::Direct, Mode::Direct) if a == 0 => Some(b),
        (Opcode::Mov, Modifier::I, Mode::Immediate, Mode::AIndirect) if b == 0 => Some(a),
        _ => None,
    }
}

pub(super) fn may_be_one(word: Word) -> bool {
    stride(word, 0, 0).is_some()
}

/// The stride of the last imp that a warrior ran.
#[derive(Default)]
pub(super) struct LastStride(Shared<u16>);

impl LastStride {
    /// Returns `stride`. If that is the last one, a processor has the result before it has the argument.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn guess(&self, stride: u16) -> u16 {
        // SAFETY: the pointer comes from a reference. Being volatile keeps the compiler from seeing through this.
        unsafe {
            if self.0.get() != stride {
                cold_path();
                self.0.as_ptr().write_volatile(stride);
            }
            self.0.as_ptr().read_volatile()
        }
    }
}
