//! The switch holds for a whole process, so its test has one of its own.

#![allow(clippy::disallowed_methods, reason = "a test is its own host")]
#![cfg(all(native_code, target_os = "linux"))]

use corelab_mars::{Instruction, Match, Modifier, Opcode, Outcome, Seed, Settings, Warrior, forbid_native_code};

/// The executable mappings that no file backs.
fn pieces_of_generated_code() -> usize {
    let is_generated = |line: &&str| matches!(line.split_whitespace().collect::<Vec<_>>()[..], [_, "r-xp", _, _, _]);
    std::fs::read_to_string("/proc/self/maps").unwrap().lines().filter(is_generated).count()
}

/// The outcomes of a match that is long enough to earn native code, and whether it got any.
fn play(warriors: usize) -> (Vec<Outcome>, bool) {
    let idle = Instruction { opcode: Opcode::Jmp, modifier: Modifier::B, ..Instruction::EMPTY };
    let warrior = Warrior { code: vec![idle], ..Warrior::default() };
    let game = Match::new(Settings::STANDARD, vec![warrior; warriors], Seed::Checksum).unwrap();
    let (before, mut rounds) = (pieces_of_generated_code(), game.rounds());
    (rounds.by_ref().take(3).collect(), pieces_of_generated_code() > before)
}

#[test]
fn no_code_is_made_once_it_is_forbidden() {
    let allowed = [2, 3].map(play);
    assert!(allowed.iter().all(|&(_, has_code)| has_code));
    forbid_native_code();
    assert_eq!([2, 3].map(play), allowed.map(|(outcomes, _)| (outcomes, false)));
}
