//! Dunk through its public interface, in one test program so that it links once.

mod diagnostics;
mod editor;
mod formatting;
mod hints;
mod levels;
mod machine;
mod playing;
mod solver;

use corelab_base::Document;
use corelab_dunk::machine::{Condition, Instruction, Register, Registers, Value, all_starts};
use corelab_dunk::{Assembly, Dunk};
use corelab_ide::Analysis;

fn analyze(text: &str) -> Box<dyn Analysis> {
    corelab_ide::analyze(&Dunk, Document::from_text(text))
}

fn assemble(text: &str) -> Assembly {
    corelab_dunk::assemble(text, None, &corelab_base::MemoryFiles::default())
}

fn program(text: &str) -> Vec<Instruction> {
    let assembly = assemble(text);
    assembly.program.unwrap_or_else(|| panic!("{:?}", assembly.diagnostics))
}

/// Every instruction that can stand in a program of this length.
fn instructions(length: u8) -> Vec<Instruction> {
    let values = || (0..8).map(Value::Number).chain(Register::READABLE.map(Value::Register));
    let mut all = vec![Instruction::Pass, Instruction::Increment, Instruction::Decrement];
    all.extend(Register::WRITABLE.into_iter().flat_map(|to| values().map(move |value| Instruction::Move(to, value))));
    for line in 0..=length {
        all.push(Instruction::Go(line));
        all.extend(
            Condition::ALL
                .into_iter()
                .flat_map(|test| values().map(move |value| Instruction::Branch(test, line, value))),
        );
    }
    all
}

/// Moves that can score are likelier than their share.
fn random_instruction(random: &mut fastrand::Rng, length: u8) -> Instruction {
    let (line, register) = (random.u8(..=length), random.choice(Register::READABLE).unwrap());
    let value = if random.bool() { Value::Register(register) } else { Value::Number(random.u8(..10).min(7)) };
    match random.u8(..14) {
        0 | 1 => Instruction::Pass,
        2 => Instruction::Increment,
        3 => Instruction::Decrement,
        4 => Instruction::Go(line),
        5 | 6 => Instruction::Move(random.choice([Register::G1, Register::G2]).unwrap(), Value::Number(7)),
        7..=9 => Instruction::Move(random.choice(Register::WRITABLE).unwrap(), value),
        _ => Instruction::Branch(random.choice(Condition::ALL).unwrap(), line, value),
    }
}

fn random_program(random: &mut fastrand::Rng, length: u8) -> Vec<Instruction> {
    (0..length).map(|_| random_instruction(random, length)).collect()
}

fn winnable_starts() -> impl Iterator<Item = Registers> {
    all_starts().filter(|start| start.obstacle().is_none())
}

/// Mostly wrong text, made of the pieces that Dunk is made of.
fn random_text(random: &mut fastrand::Rng) -> String {
    let pieces = "MV|gb|GO|IC|PS|D0|g1|R2|BB|7|03|99999999999999999999|a|é|:|,| | |\t|\u{a0}|\n|\n|\r\n|\r|;|=|-|\u{1a}|😀|;task |;level |;lines |layup|G1=|\nMV D0,G1|\na: GE a,3|\n01: IC|\n;task G1=0 G2=2 R1=1 R2=4 BB=0";
    let pieces: Vec<&str> = pieces.split('|').collect();
    (0..random.usize(..16)).map(|_| *random.choice(&pieces).unwrap()).collect()
}
