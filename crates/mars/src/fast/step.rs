//! One step of a portable hot loop.

#![allow(unsafe_code)]

use std::hint::cold_path;

use super::handlers;
use super::hot_words::{LEAVES, choose_leaf, look_up_leaf};
use super::imps::LastStride;
use super::memory::Access;
use crate::semantics::Flow;

/// What a loop keeps for each warrior, beside its queue.
pub(super) struct Player {
    pub warrior: usize,
    last_stride: LastStride,
}

impl Player {
    pub fn new(warrior: usize) -> Self {
        Self { warrior, last_stride: LastStride::default() }
    }
}

/// Runs `memory.next`, which is a process of `player`, having fetched the one at `following` in its place. Returns what
/// `queue` does. That is copied into every word's code, so that it has no branch on the kind of flow.
///
/// # Safety
///
/// As for [`Access::execute`] of `memory.next`, and `following` must be below the core size.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) unsafe fn step<const BY_TABLE: bool>(
    memory: &mut Access<'_>,
    player: &Player,
    following: u32,
    queue: impl FnOnce(Flow) -> bool,
) -> bool {
    let running = memory.next;
    macro_rules! hot {
        ($leaf:literal) => {
            queue(memory.execute_guessing(const { LEAVES[$leaf].unwrap() }, running.pc, &player.last_stride))
        };
    }
    macro_rules! other {
        () => {{
            cold_path();
            // Lending a copy lets the original stay in registers.
            let mut lent = Access { cells: memory.cells, pspaces: memory.pspaces, warrior: player.warrior, ..*memory };
            let flow = handlers::execute(&mut lent, running.pc);
            memory.next.leaf = lent.next.leaf;
            queue(flow)
        }};
    }
    let leaf = running.leaf;
    // SAFETY: promised by the caller.
    unsafe {
        memory.next = memory.fetch(following);
        if BY_TABLE { look_up_leaf!(leaf, hot, other!()) } else { choose_leaf!(leaf, hot, other!()) }
    }
}
