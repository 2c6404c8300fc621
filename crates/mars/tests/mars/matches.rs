use std::collections::HashSet;

use corelab_mars::{Match, MatchError, Rounds, Seed, Settings, Warrior};

use crate::{DEAD, IDLE, cycles, game, warrior};

fn addresses(game: &Match, number: u64) -> Vec<u32> {
    let round = game.round(number);
    (0..round.warriors()).map(|warrior| round.load_address(warrior)).collect()
}

/// Wins, losses and ties of the first warrior.
fn record(game: &Match, rounds: u64) -> [u64; 3] {
    let results = game.play(rounds);
    let tally = &results.tallies()[0];
    [tally.wins(), tally.losses(), tally.ties()]
}

#[cfg(feature = "parallel")]
fn on_three_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(work)
}

/// `play_parallel` must give the same results with no threads to use.
#[cfg(not(feature = "parallel"))]
fn on_three_threads<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[test]
fn placements_are_those_of_pmars() {
    let (duel, melee) = (game(cycles(1), &[IDLE; 2]), game(cycles(1), &[IDLE; 3]));
    assert_eq!([1, 2, 3].map(|round| addresses(&duel, round)[1]), [4000, 3398, 1376]);
    assert_eq!([1, 2, 3].map(|round| addresses(&melee, round)), [[0, 3398, 1376], [0, 5987, 5790], [0, 3395, 5616]]);
}

#[test]
fn a_spread_match_covers_the_distances_evenly_and_each_round_is_one_of_a_plain_match() {
    let start = |game: &Match, number| (addresses(game, number)[1], game.round(number).next_warrior());
    // With 49 distances, which share a factor with pMARS's multiplier, no small seed gives most of them.
    for (core_size, rounds, key) in [(80, 10, 1), (81, 7, u64::MAX), (58, 200, 77), (10, 3, 5), (200, 1, 1 << 40)] {
        let settings = Settings { core_size, min_distance: 5, max_length: 5, ..cycles(1) };
        let plain = game(settings, &[IDLE; 2]);
        let (spread, all) = (plain.clone().spread(rounds, key).unwrap(), plain.placements());
        let starts: Vec<_> = (1..=all).map(|number| start(&spread, number)).collect();
        assert_eq!(starts.iter().collect::<HashSet<_>>().len() as u64, all);
        assert_eq!(start(&spread, all + 1), starts[0]);
        for (number, placed) in (1..).zip(&starts) {
            let (seed, round) = spread.seed_and_round(number).unwrap();
            let plain = Match::new(settings, plain.warriors().into(), Seed::Position(seed)).unwrap();
            assert_eq!(start(&plain, round), *placed);
        }
        let first = &starts[..(rounds as usize).min(starts.len() / 2)];
        assert!(first.windows(2).all(|pair| pair[0].1 != pair[1].1));
        let mut distances = Vec::from_iter(first.iter().map(|placed| placed.0));
        distances.sort_unstable();
        let widest_gap = (all as u32 / 2).div_ceil(rounds) * 5 / 4;
        assert!(distances.windows(2).all(|pair| pair[1] - pair[0] <= widest_gap), "{distances:?}");
    }
}

#[test]
fn a_crowded_core_still_keeps_the_distance() {
    let crowded = game(Settings { min_distance: 222, ..cycles(1) }, &[IDLE; 36]);
    for round in 1..20 {
        let mut addresses = addresses(&crowded, round);
        addresses.push(8000);
        addresses.sort_unstable();
        assert!(addresses.windows(2).all(|pair| pair[1] - pair[0] >= 222), "{addresses:?}");
    }
}

#[test]
fn a_permuted_match_plays_each_placement_once() {
    let nano = Settings { core_size: 80, max_length: 5, min_distance: 5, ..cycles(5) };
    let permuted = game(nano, &[IDLE; 2]).permuted().unwrap();
    let rounds = (1..=permuted.placements()).map(|number| permuted.round(number));
    let starts: HashSet<_> = rounds.map(|round| (round.load_address(1), round.next_warrior())).collect();
    assert_eq!((permuted.placements(), starts.len()), (142, 142));
}

#[test]
fn the_first_mover_alternates() {
    assert_eq!(record(&game(cycles(9), &[DEAD, DEAD]), 3), [1, 2, 0]);
}

#[test]
fn a_death_can_cost_a_survivor_its_last_turn() {
    let dies_on_turn_10 = "djn.b $0, #9";
    assert_eq!(record(&game(cycles(10), &[IDLE, dies_on_turn_10]), 1), [1, 0, 0]);
    let results = game(cycles(10), &[DEAD, IDLE, dies_on_turn_10]).play(1);
    assert_eq!(results.tallies().iter().map(|tally| tally.score()).collect::<Vec<_>>(), [0, 4, 4]);
}

#[test]
fn a_lone_warrior_is_tallied_as_a_survivor() {
    assert_eq!(game(cycles(9), &[DEAD]).play(1).tallies()[0].survived(), [1]);
}

#[test]
fn pspace_carries_over_and_reaches_a_later_round() {
    let lives_after_a_loss = game(cycles(50), &["ldp.ab #0, $1; jmz.b $0, #0", IDLE]);
    assert_eq!(record(&lives_after_a_loss, 4), [0, 2, 2]);
    let counter = game(cycles(50), &["ldp.ab #1, #0; add.ab #1, $-1; stp.b $-2, #1; jmp.b $0, $0", IDLE]);
    assert_eq!([0, 1].map(|index| counter.round(8).pspace(0, index)), [2, 7]);
    assert_eq!(game(cycles(9), &[IDLE, DEAD]).round(1000).pspace(0, 0), 1);
}

#[test]
fn equal_pins_share_pspace() {
    let shares = |writer_pin, reader_pin| {
        let writer = Warrior { pin: writer_pin, ..warrior("stp.ab #9, #1; jmp.b $0, $0", 8000) };
        let reader = Warrior { pin: reader_pin, ..warrior("nop.f $0, $0; ldp.ab #1, $1; jmn.b $0, #0", 8000) };
        record(&Match::new(cycles(50), vec![writer, reader], Seed::Checksum).unwrap(), 1) == [0, 0, 1]
    };
    assert!(shares(Some(1), Some(1)) && shares(Some(0), None));
    assert!(!shares(Some(1), Some(8001)) && !shares(None, None));
}

#[test]
fn results_do_not_depend_on_threads() {
    let bomber = "add.ab #44, $3; mov.i $2, @2; jmp.b $-2, $0; dat.f #0, #0";
    let duel = game(cycles(3000), &[bomber, bomber]);
    let outcomes: Vec<_> = duel.rounds().take(200).collect();
    assert!(outcomes.iter().collect::<HashSet<_>>().len() > 1);
    let mut rounds = duel.rounds();
    assert_eq!(on_three_threads(|| [rounds.play_parallel(77), rounds.play_parallel(123)].concat()), outcomes);
    assert_eq!(on_three_threads(|| duel.play_parallel(200)), duel.play(200));
}

#[test]
fn pspace_does_not_depend_on_threads() {
    // It stores how far it had to look, in a cell that depends on that too.
    let seeker = "add.ab #1, $1; jmz.f $-1, $10; stp.b $-1, $-1; stp.b $-2, #7; jmp.b $0, $0";
    let duel = game(cycles(20_000), &[seeker, "jmp.b $0, $1"]);
    let pspace = |rounds: &Rounds<'_>| {
        let round = rounds.upcoming();
        (0..500).map(|index| round.pspace(0, index)).collect::<Vec<_>>()
    };
    let (mut alone, mut spread) = (duel.rounds(), duel.rounds());
    for count in [40, 60] {
        assert_eq!(on_three_threads(|| spread.play_parallel(count)), alone.by_ref().take(count).collect::<Vec<_>>());
        assert_eq!(pspace(&spread), pspace(&alone));
    }
    assert!(pspace(&alone).iter().filter(|&&value| value != 0).count() > 50);
}

#[test]
fn warriors_that_do_not_fit_are_refused() {
    let error = |warrior, seed| Match::new(Settings::STANDARD, vec![warrior], Seed::Position(seed)).unwrap_err();
    assert!(matches!(error(warrior(&[IDLE; 101].join(";"), 8000), 100), MatchError::TooLong { length: 101, .. }));
    assert!(matches!(error(warrior("dat.f $0, $-1", 8001), 100), MatchError::ValueOutsideCore { value: 8000, .. }));
    assert!(matches!(error(Warrior { start: 8000, ..Warrior::default() }, 100), MatchError::ValueOutsideCore { .. }));
    assert_eq!(error(Warrior::default(), 99).to_string(), "the seed (99) must be at least the minimum distance (100)");
}

#[test]
fn a_placement_that_comes_again_has_the_plain_engines_outcome() {
    let small = Settings { core_size: 30, max_length: 5, min_distance: 5, ..cycles(60) };
    let game =
        game(small, &["mov.i $2, <2; jmp.b $-1, $0; dat.f $0, $-3", "mov.i $2, >2; jmp.b $-1, $0; dat.f $0, $1"]);
    let mut plain = game.rounds();
    let expected: Vec<_> = (0..4000).map(|_| plain.observe(&mut ()).outcome()).collect();
    assert_eq!(HashSet::<_>::from_iter(expected.iter().map(|outcome| outcome.survived(0))).len(), 2);
    assert_eq!(on_three_threads(|| game.rounds().play_parallel(4000)), expected);
}
