//! The fast engine against the plain one. With `--release` this also covers the table of handlers.

use corelab_mars::{Instruction, Match, Mode, Modifier, Opcode, Operand, Seed, Settings, Warrior};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{IDLE, cycles, game, warrior};

fn instructions(size: u32) -> impl Strategy<Value = Instruction> {
    let operand = move || {
        let value = prop_oneof![0..size, (0..7u32).prop_map(move |near| (near + 3 * size - 3) % size)];
        (select(&Mode::ALL), value).prop_map(|(mode, value)| Operand { mode, value })
    };
    // Without extra SPL and MOV.I, few random warriors would live long.
    let operation = prop_oneof![
        3 => (select(&Opcode::ALL), select(&Modifier::ALL)),
        1 => Just((Opcode::Spl, Modifier::B)),
        1 => Just((Opcode::Mov, Modifier::I)),
    ];
    (operation, operand(), operand()).prop_map(|((opcode, modifier), a, b)| Instruction { opcode, modifier, a, b })
}

fn matches() -> impl Strategy<Value = Match> {
    (select(&[31, 80, 8000]), select(&[1, 2, 2, 2, 3, 5])).prop_flat_map(|(core_size, count)| {
        let warrior = (prop::collection::vec(instructions(core_size), 1..=6), prop::option::of(0..2i64))
            .prop_map(|(code, pin)| Warrior { code, start: 0, pin });
        let limits = (1..700u32, select(&[1, 2, 7, 80, Settings::MAX_PROCESSES]));
        (prop::collection::vec(warrior, count), limits).prop_map(move |(warriors, (cycles, max_processes))| {
            let small = Settings { max_length: 6, min_distance: 6, ..Settings::STANDARD };
            Match::new(Settings { core_size, cycles, max_processes, ..small }, warriors, Seed::Checksum).unwrap()
        })
    })
}

fn assert_engines_agree(game: &Match, count: usize) {
    let mut rounds = game.rounds();
    for _ in 0..count {
        rounds.cross_check().unwrap_or_else(|difference| panic!("{difference} in {game:?}"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: if cfg!(debug_assertions) { 400 } else { 20_000 },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn engines_agree_on_random_matches(game in matches()) {
        assert_engines_agree(&game, 3);
    }
}

#[test]
fn engines_agree_on_every_word() {
    let settings = Settings { core_size: 23, max_length: 6, min_distance: 6, ..cycles(8) };
    let mut subject = warrior("spl.b $0, $0; nop.f $0, $0; mov.i $1, $3; add.f $2, $22; jmp.b $1, $5", 23);
    let modes = Mode::ALL.into_iter().flat_map(|a| Mode::ALL.map(|b| (a, b)));
    for (opcode, (a, b)) in Opcode::ALL.into_iter().flat_map(|opcode| modes.clone().map(move |modes| (opcode, modes))) {
        for modifier in Modifier::ALL {
            let (a, b) = (Operand { mode: a, value: 1 }, Operand { mode: b, value: 2 });
            subject.code[1] = Instruction { opcode, modifier, a, b };
            let warriors = vec![subject.clone(), warrior(IDLE, 23)];
            assert_engines_agree(&Match::new(settings, warriors, Seed::Position(12)).unwrap(), 1);
        }
    }
}

#[test]
fn engines_agree_at_the_largest_sizes_and_with_long_queues() {
    let paper = "spl.b $1, $0; spl.b $1, $0; spl.b @0, $-377; mov.i }-1, >-1; mov.i $-9, <-1234; jmp.b $-3, $0";
    for core_size in [8000, 65_536, 65_537] {
        assert_engines_agree(
            &game(Settings { core_size, ..cycles(20_000) }, &[paper, "spl.b #0, <-1; mov.i $0, $1"]),
            1,
        );
    }
}

#[test]
fn engines_agree_where_a_tie_is_nearly_certain() {
    let small = Settings { core_size: 80, max_length: 5, min_distance: 5, max_processes: 300, ..Settings::STANDARD };
    let fades = "spl.b $0, $0; djn.b $-1, #70; mov.i $9, $-2";
    for cycles in 500..560 {
        assert_engines_agree(&game(Settings { cycles, ..small }, &[fades, "spl.b $0, $0; jmp.b $-1, $0"]), 2);
    }
    assert_engines_agree(&game(small, &["mov.i $0, $1"; 2]), 1);
}
