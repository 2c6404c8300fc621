#![no_main]

use arbitrary::Arbitrary;
use corelab_mars::{Instruction, Match, Mode, Modifier, Opcode, Operand, Seed, Settings, Warrior};

#[derive(Arbitrary, Debug)]
struct Game {
    core: u8,
    cycles: u16,
    processes: u8,
    warriors: Vec<Image>,
}

#[derive(Arbitrary, Debug)]
struct Image {
    /// Each instruction is an opcode, a modifier, two modes and two values.
    code: Vec<[u8; 6]>,
    start: u8,
    pin: Option<bool>,
}

libfuzzer_sys::fuzz_target!(|game: Game| {
    let core_size = [2, 3, 5, 16, 41, 80, 800, 8000, 8192][usize::from(game.core) % 9];
    let count = (game.warriors.len() as u32).min(Settings::MAX_WARRIORS).min(core_size);
    let length = (core_size / count.max(1)).min(8);
    let reduced = |value: u8| i32::from(value as i8).rem_euclid(core_size as i32) as u32;
    let operand = |mode: u8, value: u8| Operand { mode: Mode::ALL[usize::from(mode) % 8], value: reduced(value) };
    let instruction = |&[opcode, modifier, a_mode, b_mode, a, b]: &[u8; 6]| Instruction {
        opcode: Opcode::ALL[usize::from(opcode) % 19],
        modifier: Modifier::ALL[usize::from(modifier) % 7],
        a: operand(a_mode, a),
        b: operand(b_mode, b),
    };
    let warriors = game.warriors.iter().take(count as usize).map(|Image { code, start, pin }| Warrior {
        code: code.iter().take(length as usize).map(instruction).collect(),
        start: reduced(*start),
        pin: pin.map(i64::from),
    });
    let settings = Settings {
        core_size,
        cycles: u32::from(game.cycles % 2000) + 1,
        max_processes: [1, 2, 8, 80, 8000][usize::from(game.processes) % 5],
        max_length: length,
        min_distance: length,
        ..Settings::STANDARD
    };
    if let Ok(game) = Match::new(settings, warriors.collect(), Seed::Checksum) {
        let mut rounds = game.rounds();
        for _ in 0..3 {
            rounds.cross_check().unwrap();
        }
    }
});
