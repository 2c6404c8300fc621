//! `--every-placement`, in each command that scores.

use serde_json::json;

use super::{refuses, run, warriors};

#[test]
fn all_commands_give_the_exact_score_whatever_the_seed() {
    let sandbox = warriors();
    let json =
        |line: &str, seed| run(&sandbox, &format!("{line} --json --every-placement --seed {seed}")).exits(0).json();
    let points = json("battle fine.red hill/sweeper.red", 6)["warriors"][0]["score"].as_f64().unwrap();
    let exact = (points / 142.0 * 10_000.0).round() / 100.0;
    let ranking = json("tournament fine.red hill/sweeper.red", 7)["ranking"].take();
    let reports = [
        ranking.as_array().unwrap().iter().find(|ranked| ranked["name"] == "Fine").unwrap().clone(),
        json("bench fine.red --against hill/sweeper.red", 8),
        json("challenge fine.red --against hill/sweeper.red", 9),
    ];
    for report in reports {
        assert_eq!([&report["score"], &report["interval"]], [&json!(exact), &json!([exact, exact])]);
    }
    let tuning = json("tune bomber.red --vary step=12 --against hill/sweeper.red", 10);
    assert_eq!((&tuning["confirmation"]["score"], &tuning["confirmed"]), (&json!(exact), &json!(true)));
    sandbox.write("corelab.toml", "[score]\nevery-placement = true");
    assert_eq!(run(&sandbox, "bench fine.red --json --against hill/sweeper.red").json()["score"], exact);
}

#[test]
fn pspace_leaves_room_for_luck() {
    let sandbox = warriors();
    sandbox.write("memory.red", ";redcode-nano\nldp #0, 1\njmp 0");
    let interval = run(&sandbox, "bench memory.red --json --every-placement --against hill").json()["interval"].take();
    assert!(interval[0].as_f64() < interval[1].as_f64());
}

#[test]
fn the_lost_round_is_lost_in_the_debugger() {
    let sandbox = warriors();
    let text = run(&sandbox, "bench hill/sweeper.red --every-placement --against fine.red").exits(0).stdout;
    let arguments = text.lines().rev().find_map(|line| line.trim().strip_prefix("corelab watch ")).unwrap();
    let said = sandbox.run_with_input(&Vec::from_iter(format!("debug {arguments}").split(' ')), "goto end\n").stdout;
    assert!(said.contains("Fine wins"), "{said}");
}

#[test]
fn a_tournaments_file_does_not_mix_them_with_random_rounds() {
    let sandbox = warriors();
    let whole = run(&sandbox, "tournament hill --json --every-placement -o all.jsonl").exits(0).stdout;
    assert_eq!(run(&sandbox, "tournament --json --merge all.jsonl").stdout, whole);
    refuses(&sandbox, "tournament hill --rounds 142 -o all.jsonl", 2, "played with --every-placement");
}
