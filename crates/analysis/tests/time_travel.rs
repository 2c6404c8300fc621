//! The debugger against plain runs of random warriors.

use corelab_analysis::matchup::Replay;
use corelab_base::{Config, Host};
use corelab_debug::{Breakpoints, Debugger, Goal, Launch, Machine, View};
use corelab_mars::{Match, Mode, Modifier, Opcode, Seed};
use corelab_redcode::{Hill, Options, assemble};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

const HILL: &str = "tiny";

fn warrior() -> impl Strategy<Value = String> {
    // Mostly what keeps a warrior alive and busy.
    let opcode = prop_oneof![select(&Opcode::ALL[..]), select(&[Opcode::Mov, Opcode::Spl, Opcode::Djn][..])];
    let operand = || (select(&Mode::ALL[..]), prop_oneof![3 => -4..5, 1 => -400..400]);
    let line = (opcode, select(&Modifier::ALL[..]), operand(), operand()).prop_map(|(opcode, modifier, a, b)| {
        format!("{}.{} {}{}, {}{}\n", opcode.name(), modifier.name(), a.0.symbol(), a.1, b.0.symbol(), b.1)
    });
    prop::collection::vec(line, 2..8).prop_map(|lines| format!("spl 0\n{}jmp -2\n", lines.concat()))
}

#[derive(Clone, Debug)]
struct Fight {
    warriors: Vec<String>,
    seed: u32,
    round: u64,
}

fn fight() -> impl Strategy<Value = Fight> {
    (prop::collection::vec(warrior(), 1..4), 20..5000_u32, 1..4_u64).prop_map(|(warriors, seed, round)| Fight {
        warriors,
        seed,
        round,
    })
}

impl Fight {
    fn debugger(&self) -> Debugger {
        let names: Vec<_> = (0..self.warriors.len()).map(|index| format!("{index}.red")).collect();
        let host = Host::with(names.iter().zip(&self.warriors).map(|(name, text)| (&**name, &**text)));
        let fields = json!({
            "program": names[0], "opponents": names[1..],
            "hill": HILL, "seed": self.seed, "round": self.round,
        });
        let replay = Replay::from_launch(&Launch::read(&fields).unwrap(), &Config::default(), &*host.files).unwrap();
        Debugger::new(corelab_analysis::debug(&replay, &Config::default(), &host).unwrap())
    }
}

/// Everything that the user can see, provenance included.
fn state(debugger: &Debugger) -> (u64, View, Vec<String>) {
    let machine: &dyn Machine = debugger.machine();
    let cells = (0..machine.memory_size().unwrap()).map(|address| format!("{:?}", machine.cell(address)));
    let threads = (0..machine.program().threads.len()).map(|thread| {
        let scopes = (0..machine.scopes(thread).len()).map(|scope| machine.variables(thread, scope, 0..1000));
        format!("{:?} {:?} {:?}", machine.thread(thread), machine.why(thread), scopes.collect::<Vec<_>>())
    });
    (debugger.present().step(), machine.view(), cells.chain(threads).collect())
}

fn travel(debugger: &mut Debugger, goal: Goal) {
    let mut breakpoints = Breakpoints::default();
    breakpoints.are_muted = true;
    debugger.resume(goal);
    while debugger.stop().is_none() {
        debugger.run(1000, &mut breakpoints);
    }
}

/// Takes up to `count` steps of the first warrior, and says how many it could.
fn next(debugger: &mut Debugger, count: u64) -> u64 {
    for taken in 0..count {
        if debugger.present().turn().is_none() || debugger.machine().thread(0).processes == 0 {
            break;
        }
        travel(debugger, Goal::Instructions { thread: 0, count: 1 });
        // The round ended before the warrior's turn came.
        if debugger.machine().thread(0).cycle == taken {
            break;
        }
    }
    debugger.machine().thread(0).cycle
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1984), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn n_steps_forward_and_k_back_equal_n_minus_k_forward(fight in fight(), n in 1..1500_u64, k in 1..40_u64) {
        let (mut there_and_back, mut direct) = (fight.debugger(), fight.debugger());
        let n = next(&mut there_and_back, n);
        for _ in 0..k {
            there_and_back.step_back(0, 1);
        }
        next(&mut direct, n.saturating_sub(k));
        prop_assert!(state(&there_and_back) == state(&direct));
    }

    #[test]
    fn a_debugged_round_ends_as_the_fast_simulators_does(fight in fight()) {
        let hill = Hill::named(HILL).unwrap();
        let warriors = fight.warriors.iter().map(|text| assemble(text, &Options::on(hill)).warrior().unwrap().clone());
        let game = Match::new(hill.settings, warriors.collect(), Seed::Position(fight.seed)).unwrap();
        let outcome = game.rounds().nth(fight.round as usize - 1).unwrap();
        let mut debugger = fight.debugger();
        travel(&mut debugger, Goal::End);
        for warrior in 0..fight.warriors.len() {
            prop_assert_eq!(debugger.machine().thread(warrior).processes > 0, outcome.survived(warrior));
        }
    }

    #[test]
    fn an_edit_makes_the_same_future_however_it_was_reached(fight in fight(), at in 0..2000_u64, later in 0..2000_u64) {
        let (mut wanderer, mut direct) = (fight.debugger(), fight.debugger());
        wanderer.seek(at + 1);
        wanderer.assign(0, "core[pc]", "dat 1, 2", &mut Breakpoints::default()).unwrap();
        wanderer.seek(5000);
        wanderer.seek(at);
        // At the very end, the first edit is not in the future, and so stays.
        prop_assume!(wanderer.present().turn().is_some());
        for debugger in [&mut wanderer, &mut direct] {
            debugger.seek(at);
            debugger.assign(0, "core[pc]", "spl 1, <-7", &mut Breakpoints::default()).unwrap();
        }
        travel(&mut wanderer, Goal::Start);
        wanderer.seek(at + later);
        for _ in 0..later {
            travel(&mut direct, Goal::Turn);
        }
        prop_assert!(state(&wanderer) == state(&direct));
    }
}
