//! Placements, intervals and `--precision`.

use serde_json::Value;

use super::{STUBBORN, refuses, run, warriors};
use crate::support::Sandbox;

/// A core with too many placements to play them all by default, and short rounds.
const WIDER: &str = "--core-size 400 --cycles 600 --json";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn margin(report: &Value) -> f64 {
    (number(&report["interval"][1]) - number(&report["interval"][0])) / 2.0
}

fn holds(report: &Value, truth: f64) -> bool {
    (number(&report["interval"][0])..=number(&report["interval"][1])).contains(&truth)
}

fn rounds(row: &Value) -> u64 {
    ["wins", "losses", "ties"].into_iter().map(|key| row[key].as_u64().unwrap()).sum()
}

fn bench(sandbox: &Sandbox, flags: &str) -> Value {
    run(sandbox, &format!("bench fine.red {WIDER} --no-losses --against hill {flags}")).exits(0).json()
}

#[test]
fn samples_vary_less_than_seeds_and_their_intervals_hold_the_exact_score() {
    let sandbox = warriors();
    (0..6).for_each(|number| drop(sandbox.write(&format!("hill/{number}.red"), format!("jmp 0, {number}"))));
    let exact = number(&bench(&sandbox, "--every-placement")["score"]);
    let [samples, seeds] = ["--sample", "--seed"]
        .map(|flag| Vec::from_iter((1..=20).map(|n| bench(&sandbox, &format!("--rounds 16 {flag} {}", 997 * n)))));
    let error = |runs: &[Value]| runs.iter().map(|run| (number(&run["score"]) - exact).powi(2)).sum::<f64>();
    assert!(2.0 * error(&samples) < error(&seeds), "{} {}", error(&samples), error(&seeds));
    assert!(samples.iter().filter(|run| holds(run, exact)).count() >= 18);
}

#[test]
fn an_opponents_placements_depend_on_no_other_file() {
    let sandbox = warriors();
    let sweeper = |against: &str, row: usize| {
        let mut report = run(&sandbox, &format!("bench fine.red {WIDER} --rounds 9 --against {against}")).json();
        ["wins", "losses", "example"].map(|key| report["opponents"][row][key].take())
    };
    assert_eq!(sweeper("hill/sweeper.red", 0), sweeper("hill/imp.red hill/sweeper.red", 1));
}

#[test]
fn every_example_is_a_round_of_a_battle_that_ends_as_reported() {
    let sandbox = warriors();
    sandbox.write("hill/stubborn.red", STUBBORN);
    let mut numbers = std::collections::BTreeSet::new();
    for file in ["fine.red", "hill/stubborn.red"] {
        let report = run(&sandbox, &format!("bench {file} --json --against hill bomber.red")).exits(0).json();
        let rows = ["opponents", "by_distance", "causes"].into_iter().flat_map(|key| report[key].as_array().unwrap());
        for launch in rows.map(|row| &row["example"]["launch"]).filter(|launch| !launch.is_null()) {
            let (opponent, round) = (launch["opponents"][0].as_str().unwrap(), &launch["round"]);
            let every = if launch["everyPlacement"] == true { " --every-placement" } else { "" };
            let line = format!("why {file} {opponent} --json --seed {} --round {round}{every}", launch["seed"]);
            assert_eq!(run(&sandbox, &line).exits(0).json()["outcome"], "loss", "{line}");
            numbers.insert(round.as_u64().unwrap());
        }
    }
    assert!(numbers.contains(&1) && numbers.contains(&2), "{numbers:?}");
}

#[test]
fn precision_is_reached_with_the_rounds_where_the_results_vary() {
    let sandbox = warriors();
    let (report, exact) = (bench(&sandbox, "--precision 3"), bench(&sandbox, "--every-placement"));
    assert!((2.0..=3.0).contains(&margin(&report)) && holds(&report, number(&exact["score"])), "{report}");
    let [imp, sweeper] = [1, 2].map(|row| rounds(&report["opponents"][row]));
    assert!(2 * imp < sweeper, "{imp} {sweeper}");
    assert_eq!(bench(&sandbox, "--precision 3 --threads 3"), report);
    assert_eq!(bench(&sandbox, "--precision 0.001")["interval"], exact["interval"]);
    assert!(margin(&bench(&sandbox, "--precision 6 --seed 77")) <= 6.0);
    assert!(margin(&bench(&sandbox, "--precision 3 --compare bomber.red")["compare"]) <= 3.0);
}

#[test]
fn with_pspace_the_interval_is_that_of_whole_matches() {
    let sandbox = warriors();
    sandbox.write("stubborn.red", STUBBORN);
    let line = "stubborn.red --json --rounds 40 --against hill/duck.red";
    let report = |command: &str, flags: &str| run(&sandbox, &format!("{command} {line} {flags}")).exits(0).json();
    let precise = report("bench --no-losses", "--precision 3");
    assert!(margin(&precise) <= 3.0 && rounds(&precise["opponents"][0]).is_multiple_of(40));
    for (command, flag) in [("bench --no-losses", "--sample"), ("bench --no-losses", "--seed"), ("challenge", "--seed")]
    {
        let runs = (1..=20).map(|n| report(command, &format!("{flag} {}", 997 * n)));
        assert!(runs.filter(|run| holds(run, number(&precise["score"]))).count() >= 17, "{command} {flag}");
    }
    refuses(&sandbox, &format!("bench {line} --precision 3 --seed 77"), 2, "use --precision without --seed");
}

#[test]
fn a_challenge_plays_on_until_its_rank_is_the_exact_one_or_its_budget_is_spent() {
    let sandbox = warriors();
    for step in [8, 12, 16, 24, 36] {
        sandbox.write(&format!("hill/{step}.red"), super::BOMBER.replace("40", &step.to_string()));
    }
    sandbox.write("corelab.toml", "[score]\nrounds = 10");
    sandbox.write("fine.red", super::BOMBER.replace("40", "28"));
    let challenge =
        |flags: &str| run(&sandbox, &format!("challenge fine.red {WIDER} --against hill {flags}")).exits(0).json();
    let exact = challenge("--every-placement");
    for sample in 1..=3 {
        let report = challenge(&format!("--sample {sample}"));
        assert_eq!([&report["rank"], &report["pushes_off"]], [&exact["rank"], &exact["pushes_off"]]);
        assert!(report["is_settled"] == true && report["further_rounds"].as_u64() > Some(0), "{report}");
    }
    let (mut short, mut again) = (challenge("--budget 100 --sample 4"), challenge("--budget 100 --sample 4"));
    assert_ne!(short["pairs_cached"].take(), again["pairs_cached"].take());
    assert_eq!(short, again);
    assert!(short["is_settled"] == false && (1..=100).contains(&short["further_rounds"].as_u64().unwrap()));
    assert!(short["possible_ranks"][0].as_u64() < short["possible_ranks"][1].as_u64());
    let fixed = challenge("--rounds 10");
    assert_eq!((&fixed["further_rounds"], &fixed["score"]), (&0.into(), &bench(&sandbox, "--rounds 10")["score"]));
}
