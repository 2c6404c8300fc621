//! The words that the portable loops run without a call.
//!
//! `build.rs` writes two items from `hot-words.txt`. `LEAVES` holds the word of each leaf of the tree, and `None`
//! for the leaf of all other words. `choose_leaf!(leaf, hot, other)` branches to `hot!(N)` for leaf N, or to `other`.

use crate::word::Word;
use crate::{Mode, Modifier, Opcode};

include!(concat!(env!("OUT_DIR"), "/hot_words.rs"));
pub(super) use choose_leaf;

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
