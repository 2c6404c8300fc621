mod engines;
mod matches;
mod observing;
mod semantics;

use corelab_mars::{Instruction, Match, Mode, Modifier, Opcode, Operand, Seed, Settings, Warrior};

/// Reads `mov.i $0, $1`, with nothing left out.
fn instruction(text: &str, core_size: u32) -> Instruction {
    let words: Vec<_> = text.split([' ', '.', ',']).filter(|word| !word.is_empty()).collect();
    let operand = |word: &str| Operand {
        mode: Mode::from_symbol(word.chars().next().unwrap()).unwrap(),
        value: word[1..].parse::<i64>().unwrap().rem_euclid(core_size.into()) as u32,
    };
    Instruction {
        opcode: Opcode::from_name(words[0]).unwrap(),
        modifier: Modifier::from_name(words[1]).unwrap(),
        a: operand(words[2]),
        b: operand(words[3]),
    }
}

/// Instructions are separated by semicolons.
fn warrior(text: &str, core_size: u32) -> Warrior {
    Warrior { code: text.split(';').map(|line| instruction(line, core_size)).collect(), ..Warrior::default() }
}

fn game(settings: Settings, warriors: &[&str]) -> Match {
    let warriors = warriors.iter().map(|text| warrior(text, settings.core_size)).collect();
    Match::new(settings, warriors, Seed::Position(4000)).unwrap()
}

fn cycles(cycles: u32) -> Settings {
    Settings { cycles, ..Settings::STANDARD }
}

const IDLE: &str = "jmp.b $0, $0";
const DEAD: &str = "dat.f #0, $0";
