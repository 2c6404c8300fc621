//! The way from a cell's leaf to the code for its word.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::emitter::{Assembler, Emitter, LEAF, PC};
use crate::fast::native::plan::{Case, FIRST_WORD, INTERPRETED, PAST_THE_END};

/// The table has an entry for every value of a leaf's byte, so that no cell can lead out of it.
const TABLE_ENTRIES: usize = 1 << u8::BITS;

/// The labels for one numbering of the words.
pub(super) struct Leaves {
    /// Whose registers the code uses.
    side: usize,
    code: Vec<DynamicLabel>,
    table: DynamicLabel,
    /// The choice of word for this numbering. The caller places it.
    pub choice: DynamicLabel,
    /// The way out before a step. The caller places it.
    pub exit: DynamicLabel,
}

impl Leaves {
    pub fn new(assembler: &mut Assembler, side: usize, cases: &[Case]) -> Self {
        let mut label = || assembler.new_dynamic_label();
        let code = (0..usize::from(FIRST_WORD) + cases.len()).map(|_| label()).collect();
        Self { side, code, table: label(), choice: label(), exit: label() }
    }

    pub fn label(&self, leaf: u8) -> DynamicLabel {
        self.code[usize::from(leaf)]
    }
}

impl Emitter<'_> {
    /// Returns where the code starts.
    pub fn place_case(&mut self, side: usize, case: &Case, label: DynamicLabel) -> usize {
        if case.is_common() {
            emit!(self; .align 64);
        }
        let start = self.place(label);
        self.case(side, case);
        self.write_asides();
        start
    }

    /// The code of every leaf, and their table. A leaf that has no case is interpreted.
    pub fn place_leaves(&mut self, leaves: &Leaves, cases: &[Case]) {
        let side = leaves.side;
        let mut starts = [None; TABLE_ENTRIES];
        for case in cases {
            starts[usize::from(case.leaf)] = Some(self.place_case(side, case, leaves.label(case.leaf)));
        }
        let interpreted = self.place(leaves.label(INTERPRETED));
        emit!(self; jmp =>leaves.exit);
        starts[usize::from(PAST_THE_END)] = Some(self.place(leaves.label(PAST_THE_END)));
        // Were a cell within core to have this leaf, wrapping would take its process out of core.
        emit!(self; test Rq(PC[side]), Rq(PC[side]); js =>leaves.exit; sub Rq(PC[side]), self.size);
        self.load_leaf(side);
        emit!(self; jmp =>leaves.choice; .align 8; =>leaves.table);
        for start in starts {
            self.pointers.push((self.assembler.offset().0, start.unwrap_or(interpreted)));
            self.assembler.push_u64(0);
        }
    }

    /// Tests for some leaves before it turns to the table, since processors predict comparisons better.
    pub fn choose_word(&mut self, leaves: &Leaves, tested: impl IntoIterator<Item = (u8, DynamicLabel)>) {
        for (leaf, code) in tested {
            emit!(self; cmp Rb(LEAF[leaves.side]), leaf.cast_signed(); je =>code);
        }
        emit!(self; lea rax, [=>leaves.table]; jmp QWORD [rax + Rq(LEAF[leaves.side]) * 8]);
    }
}
