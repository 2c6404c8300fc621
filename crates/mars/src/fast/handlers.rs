//! The semantics instantiated for every canonical word, for the words that the tree leaves out.

#![allow(unsafe_code)]

use super::memory::Access;
use crate::semantics::Flow;
use crate::word::Word;

type Handler = unsafe fn(&mut Access<'_>, u32) -> Flow;

/// # Safety
///
/// As for [`Access::execute`].
#[inline(always)]
pub(super) unsafe fn execute(memory: &mut Access<'_>, pc: u32) -> Flow {
    // SAFETY: promised by the caller.
    let index = unsafe { memory.cells.get_unchecked(pc as usize) }.word_index();
    // SAFETY: promised by the caller.
    unsafe {
        if cfg!(debug_assertions) {
            // Unoptimised handlers would be slow to build and no faster.
            memory.execute(Word::from_index(index).canonical(), pc)
        } else {
            TABLE[index](memory, pc)
        }
    }
}

/// `ROW` is the index of the word with this opcode and modifier and two immediate operands.
///
/// # Safety
///
/// As for [`Access::execute`].
unsafe fn handler<const ROW: usize, const A: usize, const B: usize>(memory: &mut Access<'_>, pc: u32) -> Flow {
    // SAFETY: promised by the caller.
    unsafe { memory.execute(const { Word::from_index(ROW + A * 8 + B) }, pc) }
}

const fn row<const ROW: usize>() -> [[Handler; 8]; 8] {
    macro_rules! by_modes {
        ($($a:literal)*; $b:tt) => { [$(by_modes!($a, $b)),*] };
        ($a:literal, [$($b:literal)*]) => { [$(handler::<ROW, $a, $b>),*] };
    }
    by_modes!(0 1 2 3 4 5 6 7; [0 1 2 3 4 5 6 7])
}

/// A constant, not a static, so that a build which does not use it does not compile it.
const TABLE: &[Handler; Word::COUNT] = &{
    macro_rules! rows {
        ($($opcode:literal)*; $modifiers:tt) => { [$(rows!($opcode, $modifiers)),*] };
        ($opcode:literal, [$($modifier:literal)*]) => {
            [$(row::<{ Word::from_index(($opcode * 7 + $modifier) * 64).canonical().index() }>()),*]
        };
    }
    #[allow(clippy::erasing_op, clippy::identity_op)]
    let rows = rows!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18; [0 1 2 3 4 5 6]);
    let handlers = rows.as_flattened().as_flattened().as_flattened();
    *handlers.first_chunk().expect("the rows cover every word")
};
