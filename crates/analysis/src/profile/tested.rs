//! The cells that a step tests.

use corelab_mars::{Instruction, Mode, Opcode};

/// Picks, from the reads of one step, those whose values decide a skip or a jump.
#[derive(Clone, Copy, Default)]
pub(super) struct Tested {
    /// For each read that is still to come, from the lowest two bits up: 1 for the A operand's cell, and 2 for the B's.
    coming: u8,
}

impl Tested {
    pub fn by(Instruction { opcode, a, b, .. }: Instruction) -> Self {
        let tests_a = match opcode {
            Opcode::Seq | Opcode::Sne | Opcode::Cmp | Opcode::Slt => true,
            Opcode::Jmz | Opcode::Jmn => false,
            _ => return Self::default(),
        };
        let mut coming = 0;
        for (mode, is_tested, side) in [(b.mode, true, 2), (a.mode, tests_a, 1)] {
            if mode != Mode::Immediate && is_tested {
                coming = coming << 2 | side;
            }
            // The pointer is read first.
            if !matches!(mode, Mode::Immediate | Mode::Direct) {
                coming <<= 2;
            }
        }
        Self { coming }
    }

    /// Which operand the next read tests, from 0, if it tests one.
    pub fn next_read(&mut self) -> Option<usize> {
        let side = usize::from(self.coming & 3);
        self.coming >>= 2;
        side.checked_sub(1)
    }
}
