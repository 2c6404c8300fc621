//! The fast engine against the plain one. With `--release` this also covers the table of handlers, and more cases.
//! With the feature `guard-pages`, a step outside core or a queue faults.

use std::ops::RangeInclusive;

use corelab_mars::{
    Activity, ActivityCounter, Instruction, Match, Mode, Modifier, Opcode, Operand, Seed, Settings, Warrior,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::observing::Log;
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

fn warriors(core_size: u32, lengths: RangeInclusive<usize>) -> impl Strategy<Value = Warrior> {
    let code = prop::collection::vec(instructions(core_size), lengths);
    // Most starts are within the code, since few others live.
    (code, 0..core_size, prop::bool::weighted(0.9), prop::option::of(0..2i64)).prop_map(
        |(code, start, is_within, pin)| {
            let start = if is_within { start % code.len().max(1) as u32 } else { start };
            Warrior { code, start, pin }
        },
    )
}

fn process_limits() -> impl Strategy<Value = u32> {
    select(&[1, 2, 7, 80, Settings::MAX_PROCESSES])
}

fn matches() -> impl Strategy<Value = Match> {
    (select(&[31, 80, 8000]), select(&[1, 2, 2, 2, 3, 5])).prop_flat_map(|(core_size, count)| {
        let (warrior, limits) = (warriors(core_size, 1..=6), (1..700u32, process_limits()));
        (prop::collection::vec(warrior, count), limits).prop_map(move |(warriors, (cycles, max_processes))| {
            let small = Settings { max_length: 6, min_distance: 6, ..Settings::STANDARD };
            Match::new(Settings { core_size, cycles, max_processes, ..small }, warriors, Seed::Checksum).unwrap()
        })
    })
}

/// From a core of one cell for each warrior on. A warrior may have no code, and may start outside its code.
fn crowded_matches() -> impl Strategy<Value = Match> {
    let counts = select(&[1, 2, 2, 2, 2, 3, 3, 4, 9, Settings::MAX_WARRIORS]);
    let spare_cells = prop_oneof![3 => 0..3u32, 1 => 0..250u32];
    (counts, 1..=4u32, spare_cells).prop_flat_map(|(count, length, spare)| {
        let core_size = count * length + spare;
        let warriors = prop::collection::vec(warriors(core_size, 0..=length as usize), count as usize);
        let limits = (1..200u32, process_limits(), prop::option::of(1..=core_size));
        (warriors, limits).prop_map(move |(warriors, (cycles, max_processes, pspace_size))| {
            let tight = Settings { core_size, max_length: length, min_distance: length, ..Settings::STANDARD };
            Match::new(Settings { cycles, max_processes, pspace_size, ..tight }, warriors, Seed::Checksum).unwrap()
        })
    })
}

fn assert_engines_agree(game: &Match, count: usize) {
    let mut rounds = game.rounds();
    for _ in 0..count {
        rounds.cross_check().unwrap_or_else(|difference| panic!("{difference} in {game:?}"));
    }
}

fn assert_observers_hear_the_same(game: &Match) {
    let [mut plain, mut observed, mut plain_counted, mut counted] = [(); 4].map(|()| game.rounds());
    let (mut counter, mut totals) = (ActivityCounter::new(game), vec![Activity::default(); game.warriors().len()]);
    for _ in 0..2 {
        let (mut expected, mut heard) = (Log::default(), Log::default());
        assert_eq!(observed.play_observed(&mut heard), plain.observe(&mut expected).outcome(), "{game:?}");
        assert!(heard == expected, "{game:?}");
        assert_eq!(counted.play_counted(&mut totals), plain_counted.observe(&mut counter).outcome());
        counter.next_round();
        assert_eq!(totals, counter.totals(), "{game:?}");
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

    #[test]
    fn observers_hear_the_same_on_both_engines(game in prop_oneof![matches(), crowded_matches()]) {
        assert_observers_hear_the_same(&game);
    }

    #[test]
    fn engines_agree_on_crowded_matches(game in crowded_matches()) {
        assert_engines_agree(&game, 2);
    }
}

/// Core is full of the one instruction, and the warriors start `start` cells after their own.
fn filled_with(line: &str, count: u32, start: u32, limits: Settings) -> Match {
    let settings = Settings { core_size: count, max_length: 1, min_distance: 1, ..limits };
    let warriors = vec![Warrior { start, ..warrior(line, count) }; count as usize];
    Match::new(settings, warriors, Seed::Checksum).unwrap()
}

#[test]
fn engines_agree_when_every_step_splits_and_so_uses_all_room_in_the_queues() {
    for count in [2, 3, Settings::MAX_WARRIORS] {
        // The longest round spans two pauses.
        for turns in [1, 2, 3, 100, 3500] {
            for max_processes in [1, 2, Settings::MAX_PROCESSES] {
                let limits = Settings { max_processes, ..cycles(turns) };
                assert_engines_agree(&filled_with("spl.b $-1, <1", count, 0, limits), 2);
            }
        }
    }
}

#[test]
fn observers_hear_the_same_when_the_queues_are_full_and_wrap_round() {
    for (count, max_processes) in [(2, 65_534), (3, 8000)] {
        assert_observers_hear_the_same(&filled_with(
            "spl.b $-1, <1",
            count,
            0,
            Settings { max_processes, ..cycles(70_000) },
        ));
    }
}

#[test]
fn engines_agree_on_steps_off_either_end_of_the_smallest_cores() {
    for line in ["seq.i $0, $0", "nop.f }1, <-1", "mov.i $-1, $1", "jmp.b $-1, >2", "djn.f @-2, {-1", "ldp.ab #0, $1"] {
        for count in [2, 3, 4, Settings::MAX_WARRIORS] {
            for start in [0, 1, count - 1] {
                assert_engines_agree(&filled_with(line, count, start, cycles(40)), 2);
            }
        }
    }
}

#[test]
fn engines_agree_as_the_most_warriors_die_one_by_one() {
    let countdown = |place| Warrior {
        start: 1,
        ..warrior(&format!("dat.f #0, #{}; djn.b $0, $-1", 1 + 70 * (place * 11 % Settings::MAX_WARRIORS)), 8000)
    };
    let game = Match::new(cycles(5000), (0..Settings::MAX_WARRIORS).map(countdown).collect(), Seed::Checksum).unwrap();
    assert_eq!(game.rounds().next().unwrap().survivors(), 1);
    assert_engines_agree(&game, 2);
}

#[test]
fn engines_agree_on_every_word() {
    // Fields of zero point at the instruction itself, and equal fields share a pointer.
    let fields = [(1, 2), (0, 0), (2, 0), (0, 22), (22, 22)];
    let settings = Settings { core_size: 23, max_length: 6, min_distance: 6, ..cycles(8) };
    let mut subject = warrior("spl.b $0, $0; nop.f $0, $0; mov.i $1, $3; add.f $2, $22; jmp.b $1, $5", 23);
    let modes = Mode::ALL.into_iter().flat_map(|a| Mode::ALL.map(|b| (a, b)));
    for (opcode, (a, b)) in Opcode::ALL.into_iter().flat_map(|opcode| modes.clone().map(move |modes| (opcode, modes))) {
        for (place, modifier) in Modifier::ALL.into_iter().enumerate() {
            let in_turn = place % fields.len();
            for &(a_value, b_value) in if cfg!(debug_assertions) { &fields[in_turn..=in_turn] } else { &fields } {
                let (a, b) = (Operand { mode: a, value: a_value }, Operand { mode: b, value: b_value });
                subject.code[1] = Instruction { opcode, modifier, a, b };
                let warriors = vec![subject.clone(), warrior(IDLE, 23)];
                assert_engines_agree(&Match::new(settings, warriors, Seed::Position(12)).unwrap(), 1);
            }
        }
    }
}

#[test]
fn engines_agree_on_imps_that_cross_the_ends_of_core() {
    for imp in ["mov.i $0, $1", "mov.i #1, *0", "mov.i #-1, *0", "mov.i $-1, $1", "mov.i #7, }1", "seq.i $0, $0"] {
        for core_size in [80, 251] {
            let settings = Settings { core_size, max_length: 5, min_distance: 5, ..cycles(600) };
            let ring = "spl.b $2, $0; jmp.b $107, $0; mov.i #107, *0";
            assert_engines_agree(&game(settings, &[imp, ring]), 8);
            assert_engines_agree(&game(settings, &[imp, ring, imp]), 3);
            assert_engines_agree(&game(settings, &[&[imp; 2].join(";"), "mov.i $0, $1"]), 8);
        }
    }
}

#[test]
fn engines_agree_with_more_words_than_native_code_has_leaves() {
    let modes = Mode::ALL.into_iter().flat_map(|a| Mode::ALL.map(|b| (a, b)));
    let words = Modifier::ALL.into_iter().flat_map(|modifier| modes.clone().map(move |modes| (modifier, modes)));
    let line = |(modifier, (a, b))| {
        let (a, b) = (Operand { mode: a, value: 1000 }, Operand { mode: b, value: 2000 });
        Instruction { opcode: Opcode::Sne, modifier, a, b }
    };
    let mut long = Warrior { code: words.map(line).collect(), ..Warrior::default() };
    long.code.extend(warrior("jmp.b $-448, $0; jmp.b $-449, $0", 8000).code);
    let settings = Settings { max_length: 500, min_distance: 500, ..cycles(2000) };
    for opponents in [1, 2] {
        let warriors = [vec![long.clone()], vec![warrior(IDLE, 8000); opponents]].concat();
        let game = Match::new(settings, warriors, Seed::Position(4000)).unwrap();
        assert_eq!(game.play(1).tallies()[0].ties(), 1);
        assert_engines_agree(&game, 2);
    }
}

#[test]
fn a_long_match_has_the_plain_engines_outcomes_through_each_change_of_code() {
    let stone = "ldp.ab #0, $3; stp.b $2, #1; add.ab #3364, $1; mov.i $2, $4; jmp.b $-2, <-9";
    let clear = "spl.b #0, <-20; mov.i $2, >-4; djn.f $-1, {-30";
    let settings = Settings { core_size: 800, max_length: 20, min_distance: 20, ..cycles(8000) };
    for warriors in [&[stone, clear][..], &[stone, clear, "mov.i $0, $1", stone]] {
        let game = game(settings, warriors);
        let (mut fast, mut plain) = (game.rounds(), game.rounds());
        for number in 1..=if cfg!(debug_assertions) { 400 } else { 10_000 } / warriors.len() {
            assert_eq!(fast.next(), Some(plain.observe(&mut ()).outcome()), "in round {number} of {warriors:?}");
        }
    }
}

#[test]
fn short_matches_have_the_plain_engines_outcomes_whatever_was_played_before() {
    let (clear, ring) = ("spl.b #0, <-20; mov.i $2, >-4; djn.f $-1, {-30", "spl.b #0, <-9; mov.i #1, *0");
    for step in 1..if cfg!(debug_assertions) { 20 } else { 200 } {
        // Numbers change in every match, a word in every third, and the settings go back and forth.
        let mode = Mode::ALL[step / 3 % Mode::ALL.len()].symbol();
        let stone = format!("spl.b #0, $0; add.ab #{}, $1; mov.i $2, {mode}4; jmp.b $-2, <-9", 4 * step);
        for (core_size, max_processes) in [(800, 800), (251, 800), (800, 3)] {
            let settings = Settings { core_size, max_processes, max_length: 20, min_distance: 20, ..cycles(8000) };
            for warriors in [&[&stone, clear][..], &[&stone, ring], &[&stone, ring, clear]] {
                let game = game(settings, warriors);
                let (mut fast, mut plain) = (game.rounds(), game.rounds());
                for _ in 0..2 {
                    assert_eq!(fast.next(), Some(plain.observe(&mut ()).outcome()), "in {game:?}");
                }
            }
        }
    }
}

#[test]
fn engines_agree_at_the_largest_sizes_and_with_long_queues() {
    let paper = "spl.b $1, $0; spl.b $1, $0; spl.b @0, $-377; mov.i }-1, >-1; mov.i $-9, <-1234; jmp.b $-3, $0";
    for core_size in [8000, 65_536, 65_537] {
        let (settings, imps) = (Settings { core_size, ..cycles(20_000) }, "spl.b #0, <-1; mov.i $0, $1");
        assert_engines_agree(&game(settings, &[paper, imps]), 1);
        assert_engines_agree(&game(settings, &[paper, imps, paper]), 1);
    }
}

#[test]
fn engines_agree_where_a_tie_is_nearly_certain() {
    let grows = "spl.b $0, $0; jmp.b $-1, $0";
    // Its 256 processes die one after another. With some delay that spans the engine's first look for a tie.
    for delay in 0..8 {
        let fades = [vec!["spl.b $1, $0"; 8], vec!["nop.f $0, $0"; delay]].concat().join(";");
        let last_turn = 255 + 256 * (delay as u32 + 1);
        for (turns, losses) in [(last_turn - 1, 0), (last_turn, 1)] {
            for warriors in [&[&fades, grows][..], &[&fades, grows, grows]] {
                let game = game(cycles(turns), warriors);
                assert_eq!(game.play(1).tallies()[0].losses(), losses);
                assert_engines_agree(&game, 1);
            }
        }
    }
    let small = Settings { core_size: 80, max_length: 5, min_distance: 5, ..Settings::STANDARD };
    assert_engines_agree(&game(small, &["mov.i $0, $1"; 2]), 1);
    assert_engines_agree(&game(small, &["mov.i $0, $1"; 3]), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_look_ahead_from_any_moment_ends_as_the_round_does(game in prop_oneof![matches(), crowded_matches()], steps in 0..120u32) {
        let (mut round, never) = (game.round(2), std::sync::atomic::AtomicBool::new(false));
        let mut lookahead = corelab_mars::Lookahead::new(&round, &never);
        (0..steps).for_each(|_| _ = round.step(&mut ()));
        prop_assert_eq!(lookahead.outcome(&round), round.clone().finish(&mut ()));
        for warrior in 0..round.warriors() {
            let mut alone = round.clone();
            alone.stop_all_but(warrior, 400);
            prop_assert_eq!(lookahead.survives_alone(&round, warrior, 400), alone.finish(&mut ()).survived(warrior));
        }
    }
}
