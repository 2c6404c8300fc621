//! The words that the portable loops run without a call.
//!
//! `build.rs` writes three items from `hot-words.txt`. `LEAVES` holds the word of each leaf of the tree, and `None`
//! for the leaf of all other words. `choose_leaf!(leaf, hot, other)` branches to `hot!(N)` for leaf N, or to `other`,
//! through the tree. `look_up_leaf!` does the same through a table.

use crate::word::Word;
use crate::{Mode, Modifier, Opcode};

include!(concat!(env!("OUT_DIR"), "/hot_words.rs"));
pub(super) use {choose_leaf, look_up_leaf};

/// Whether this build has loops that use the table.
pub(super) const HAS_TABLE: bool = cfg!(target_arch = "x86_64");

/// Intel's processors are about a tenth faster with the table, and AMD's are faster with the tree.
pub(super) fn prefers_table() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        // A virtual machine is slow to answer.
        static IS_INTEL: std::sync::LazyLock<bool> =
            std::sync::LazyLock::new(|| std::arch::x86_64::__cpuid(0).ebx.to_le_bytes() == *b"Genu");
        *IS_INTEL
    }
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// That of the words that are not listed.
pub(super) const OTHER_LEAF: u8 = {
    assert!(LEAVES.len() <= 256);
    let mut other = 0;
    while LEAVES[other].is_some() {
        other += 1;
    }
    other as u8
};

/// The leaf of each word, by its index.
pub(super) static LEAF_OF: [u8; Word::COUNT] = {
    let mut leaves = [OTHER_LEAF; Word::COUNT];
    let mut leaf = 0;
    while leaf < LEAVES.len() {
        if let Some(word) = LEAVES[leaf] {
            assert!(word.index() == word.canonical().index(), "hot-words.txt must list canonical words");
            assert!(!matches!(word.opcode, Opcode::Ldp | Opcode::Stp), "only handlers are told whose P-space it is");
            leaves[word.index()] = leaf as u8;
        }
        leaf += 1;
    }
    let mut index = 0;
    while index < Word::COUNT {
        leaves[index] = leaves[Word::from_index(index).canonical().index()];
        index += 1;
    }
    leaves
};
