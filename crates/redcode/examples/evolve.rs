//! Evolves a warrior for the nano hill by hill climbing, and prints it.
//!
//! Run it with `cargo run --release -p corelab-redcode --example evolve`.

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "an example is its own host")]

use corelab_mars::{Match, MatchError, Mode, Modifier, Opcode, Seed, Settings, Warrior};
use corelab_redcode::{Hill, Options, assemble};

const ANCESTOR: &str = "spl #0 \n mov 3, <-10 \n mov 2, <30 \n djn -2, <20 \n dat 0, 0";
const OPPONENTS: [&str; 3] = [ANCESTOR, "mov.i #0, 1", "add #7, 1 \n jmz.f -1, 12 \n mov 2, >-1 \n jmp -1 \n dat 0, 4"];

/// The points of `warrior` over every placement against each opponent, so there is no luck in it.
fn fitness(warrior: &Warrior, opponents: &[Warrior], settings: Settings) -> Result<u64, MatchError> {
    let mut points = 0;
    for opponent in opponents {
        let game = Match::new(settings, vec![warrior.clone(), opponent.clone()], Seed::Checksum)?.permuted()?;
        points += game.play(game.placements()).tallies()[0].score();
    }
    Ok(points)
}

/// `below(n)` is a random number under `n`.
fn mutate(parent: &Warrior, core_size: u32, below: &mut impl FnMut(usize) -> usize) -> Warrior {
    let mut child = parent.clone();
    let instruction = &mut child.code[below(parent.code.len())];
    let operand = if below(2) == 0 { &mut instruction.a } else { &mut instruction.b };
    match below(6) {
        0 => instruction.opcode = Opcode::ALL[below(Opcode::ALL.len())],
        1 => instruction.modifier = Modifier::ALL[below(Modifier::ALL.len())],
        2 => operand.mode = Mode::ALL[below(Mode::ALL.len())],
        _ => operand.value = below(core_size as usize) as u32,
    }
    child
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let hill: Hill = "nano".parse()?;
    let load = |source: &str| assemble(source, &Options::on(hill)).warrior().cloned().ok_or("a warrior has errors");
    let opponents = OPPONENTS.into_iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };

    let mut best = load(ANCESTOR)?;
    let first_points = fitness(&best, &opponents, hill.settings)?;
    let mut best_points = first_points;
    for _ in 0..2000 {
        let child = mutate(&best, hill.settings.core_size, &mut below);
        let points = fitness(&child, &opponents, hill.settings)?;
        if points >= best_points {
            (best, best_points) = (child, points);
        }
    }
    println!(";redcode-nano\n;strategy Evolved from {first_points} points to {best_points}.");
    for instruction in &best.code {
        println!("{}", instruction.display(hill.settings.core_size));
    }
    Ok(())
}
