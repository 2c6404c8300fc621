//! Counts how published warriors write their instructions, for `src/edits/usual.txt`:
//!
//!     cargo run --release --example count_words FOLDER... > crates/search/src/edits/usual.txt

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "an example is its own host")]

use std::collections::{BTreeMap, HashSet};

use corelab_redcode::{Options, assemble};
use corelab_search::edits::usual::features;

/// What fewer warriors have says more about those than about Redcode.
const FEWEST: u32 = 3;

fn main() -> std::io::Result<()> {
    let mut counts = BTreeMap::<String, BTreeMap<String, u32>>::new();
    for folder in std::env::args().skip(1) {
        for entry in std::fs::read_dir(folder)? {
            let assembly = assemble(&String::from_utf8_lossy(&std::fs::read(entry?.path())?), &Options::default());
            let code = assembly.warrior().map_or(&[][..], |warrior| &warrior.code);
            let all =
                code.iter().enumerate().flat_map(|(index, line)| features(code, index, *line, assembly.core_size()));
            for (situation, seen) in HashSet::<_>::from_iter(all) {
                *counts.entry(situation).or_default().entry(seen).or_default() += 1;
            }
        }
    }
    for (situation, seen) in counts {
        let seen = Vec::from_iter(
            seen.iter().filter(|(_, count)| **count >= FEWEST).map(|(seen, count)| format!("{seen}={count}")),
        );
        if !seen.is_empty() {
            println!("{situation}: {}", seen.join(" "));
        }
    }
    Ok(())
}
