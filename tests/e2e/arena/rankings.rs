use serde_json::{Value, json};

use super::{STUBBORN, refuses, run, warriors};
use crate::support::Sandbox;

const ALL: &str = "hill bomber.red stubborn.red fine.red";

fn field() -> Sandbox {
    let sandbox = warriors();
    sandbox.write("stubborn.red", STUBBORN);
    sandbox
}

fn column(report: &Value, key: &str) -> Vec<Value> {
    report["ranking"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn each_worth_follows_from_the_printed_scores_and_was_the_least() {
    let sandbox = field();
    for ranking in ["push-off", "diversity"] {
        // At 50 rounds and with no P-space, every printed score is exact.
        let line = format!("tournament hill bomber.red fine.red --json --rounds 50 --ranking {ranking}");
        let report = run(&sandbox, &line).exits(0).json();
        assert_eq!((&report["ranked_by"], report["matrix"][0][0].is_null()), (&json!(ranking), ranking == "diversity"));
        let score = |own: usize, other: usize| report["matrix"][own][other].as_f64().unwrap_or(0.0);
        for left in 2..=5 {
            let worth = |own| {
                let distance = |other| (0..left).map(|k| (score(own, k) - score(other, k)).abs()).sum::<f64>();
                let nearest = (0..left).filter(|other| *other != own).map(distance).fold(f64::MAX, f64::min);
                (0..left).map(|k| score(own, k)).sum::<f64>() * if ranking == "diversity" { nearest } else { 1.0 }
            };
            assert_eq!(report["ranking"][left - 1]["worth"], worth(left - 1));
            assert!((0..left).all(|other| worth(other) >= worth(left - 1)));
        }
    }
}

#[test]
fn the_tables_show_the_worth() {
    let sandbox = field();
    let lines = [
        format!("tournament {ALL} --ranking push-off"),
        "tournament hill --ranking diversity --csv".to_owned(),
        "challenge fine.red --against hill bomber.red --ranking diversity".to_owned(),
        "challenge fine.red --against hill bomber.red --ranking push-off --rounds 6".to_owned(),
    ];
    insta::assert_snapshot!(lines.map(|line| run(&sandbox, &line).exits(0).stdout).join("\n").replace('\\', "/"));
    refuses(&sandbox, "tournament hill --ranking best", 2, "write average, push-off or diversity");
}

#[test]
fn of_equals_the_earlier_file_is_removed_first() {
    let sandbox = Sandbox::with(&[("a.red", "jmp 0"), ("b.red", "jmp 0"), ("c.red", "jmp 0")]);
    for flags in ["--hill nano --ranking push-off", "--hill nano --ranking diversity"] {
        let report = run(&sandbox, &format!("tournament a.red b.red c.red --json {flags}")).json();
        assert_eq!(json!([column(&report, "name"), column(&report, "rank")]), json!([["c", "b", "a"], [1, 2, 3]]));
        let said = run(&sandbox, &format!("challenge c.red --against a.red b.red {flags}")).stdout;
        assert!(said.contains("pushes off a (a.red), which it leads by the order of the files alone."), "{said}");
    }
}

#[test]
fn self_fights_change_no_score() {
    let sandbox = field();
    for placements in ["--sample 3", "--seed 77"] {
        let [average, push_off] = ["average", "push-off"].map(|ranking| {
            let mut report =
                run(&sandbox, &format!("tournament {ALL} --json --rounds 20 {placements} --ranking {ranking}")).json();
            report["ranking"].as_array_mut().unwrap().sort_by_key(|row| row["file"].to_string());
            ["score", "interval", "wins", "ties"].map(|key| column(&report, key))
        });
        assert_eq!(average, push_off);
    }
}

#[test]
fn stored_shards_gain_their_self_fights_and_merge_under_any_ranking() {
    let sandbox = field();
    for placements in ["--sample 3", "--seed 77"] {
        let play = format!("tournament {ALL} --json --rounds 20 {placements}");
        let files = [1, 2].map(|shard| format!("{}{shard}.jsonl", &placements[2..4]));
        let merge = format!("tournament --merge {} --json --ranking", files.join(" "));
        let shards = |ranking: &str| {
            for (shard, file) in (1..).zip(&files) {
                run(&sandbox, &format!("{play} --shard {shard}/2 --output {file} --ranking {ranking}")).exits(0);
            }
        };
        shards("average");
        refuses(&sandbox, &format!("{merge} push-off"), 1, "lack 6 of those; run each shard again");
        shards("push-off");
        assert_eq!(files.iter().map(|file| sandbox.read(file).lines().count() - 1).sum::<usize>(), 15 + 6);
        for ranking in ["average", "push-off", "diversity"] {
            let whole = run(&sandbox, &format!("{play} --ranking {ranking}")).exits(0).json();
            assert_eq!(run(&sandbox, &format!("{merge} {ranking}")).exits(0).json(), whole);
        }
        let part = run(&sandbox, &format!("tournament --merge {} --json --ranking diversity", files[0])).exits(1);
        assert_eq!(part.json()["ranked_by"], "average");
        assert!(part.stderr.contains("ranked by the average for now"));
    }
}

#[test]
fn a_challenge_ranks_as_a_tournament_does() {
    let sandbox = field();
    for ranking in ["push-off", "diversity"] {
        let flags = format!("--json --rounds 20 --seed 77 --ranking {ranking}");
        let line = format!("challenge fine.red --against hill bomber.red stubborn.red {flags}");
        let (fresh, cached) = (run(&sandbox, &line).exits(0).json(), run(&sandbox, &line).json());
        let tournament = run(&sandbox, &format!("tournament {ALL} {flags}")).json();
        for key in ["file", "rank", "worth"] {
            assert_eq!([column(&fresh, key), column(&cached, key)], [(); 2].map(|()| column(&tournament, key)));
        }
        assert_eq!(fresh["pushes_off"], tournament["ranking"][5]["file"]);
    }
}

#[test]
fn the_possible_ranks_hold_the_true_one_and_further_rounds_find_it() {
    let sandbox = warriors();
    for ranking in ["push-off", "diversity"] {
        let challenge = |flags: &str| {
            let line = format!("challenge bomber.red --against hill fine.red --json --ranking {ranking} {flags}");
            run(&sandbox, &line).exits(0).json()
        };
        let exact = challenge("--every-placement");
        let rank = exact["rank"].as_u64();
        assert_eq!((&exact["is_settled"], &exact["possible_ranks"]), (&json!(true), &json!([rank, rank])));
        let rough = Vec::from_iter((1..=20).map(|sample| challenge(&format!("--rounds 8 --sample {sample}"))));
        let holds = |report: &&Value| {
            (report["possible_ranks"][0].as_u64()..=report["possible_ranks"][1].as_u64()).contains(&rank)
        };
        assert!(rough.iter().filter(holds).count() >= 18);
        assert!(rough.iter().any(|report| report["is_settled"] == false));
        let settled = challenge("--rounds 8 --budget 10000");
        assert!(settled["further_rounds"].as_u64() > Some(0));
        for key in ["rank", "pushes_off", "is_settled"] {
            assert_eq!(settled[key], exact[key], "{ranking} {key}");
        }
    }
}
