//! The switch holds for a whole process, so its test has one of its own.

#![allow(clippy::disallowed_methods, reason = "a test is its own host")]
#![cfg(all(native_code, target_os = "linux"))]

use corelab_mars::{Instruction, Match, Modifier, Opcode, Outcome, Seed, Settings, Warrior, forbid_native_code};

/// The size of the executable mappings that no file backs. Code outlives its match, and neighbouring mappings merge.
fn bytes_of_generated_code() -> u64 {
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let address = |text| u64::from_str_radix(text, 16).unwrap();
    let sizes = maps.lines().map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [range, "r-xp", _, _, _] => range.split_once('-').map_or(0, |(start, end)| address(end) - address(start)),
        _ => 0,
    });
    sizes.sum()
}

/// The outcomes of a match that is long enough to earn native code, and whether it got any.
fn play(warriors: usize) -> (Vec<Outcome>, bool) {
    let idle = Instruction { opcode: Opcode::Jmp, modifier: Modifier::B, ..Instruction::EMPTY };
    let warrior = Warrior { code: vec![idle], ..Warrior::default() };
    let game = Match::new(Settings::STANDARD, vec![warrior; warriors], Seed::Checksum).unwrap();
    let (before, mut rounds) = (bytes_of_generated_code(), game.rounds());
    (rounds.by_ref().take(3).collect(), bytes_of_generated_code() > before)
}

#[test]
fn no_code_is_made_once_it_is_forbidden() {
    let allowed = [2, 3].map(play);
    assert!(allowed.iter().all(|&(_, has_code)| has_code));
    forbid_native_code();
    assert_eq!([2, 3].map(play), allowed.map(|(outcomes, _)| (outcomes, false)));
}
