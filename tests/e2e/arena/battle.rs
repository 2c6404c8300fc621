use serde_json::json;

use super::{refuses, run, warriors};

#[test]
fn duels_and_melees_are_tables() {
    let sandbox = warriors();
    let duel = run(&sandbox, "battle fine.red hill/sweeper.red --seed 30 --stats").exits(0);
    let melee = run(&sandbox, "battle fine.red hill --rounds 20").exits(0);
    insta::assert_snapshot!(format!("{}\n{}", duel.stdout, melee.stdout));
}

#[test]
fn it_says_who_won_and_what_a_round_is_worth() {
    let sandbox = warriors();
    sandbox.write("dead.red", ";redcode-nano\n;name Dead\ndat 0\n");
    for (warriors, said) in [
        ("dead.red hill/duck.red", "Duck wins the match with 3,000 points, ahead of Dead with 0."),
        ("dead.red hill/duck.red", "A warrior gets 3 points for each round that it wins, and 1 for a tie"),
        ("hill/duck.red hill/duck.red", "Nobody wins the match: each warrior has 1,000 points."),
        ("hill/duck.red dead.red hill/duck.red", "Duck (warrior 1) and Duck (warrior 3) share first place, with 4,000"),
    ] {
        let stdout = run(&sandbox, &format!("battle {warriors} --rounds 1000")).exits(0).stdout;
        assert!(stdout.contains(said), "{stdout}");
    }
}

#[test]
fn it_plays_the_rounds_of_pmars() {
    let sandbox = warriors();
    for (ours, theirs) in [("--rounds 50", "-r 50"), ("--every-placement", "-P")] {
        let battle = run(&sandbox, &format!("battle fine.red hill/sweeper.red --json --seed 30 {ours}")).json();
        let flags = format!("pmars -b -k -s 80 -c 800 -p 80 -l 5 -F 30 {theirs} fine.red hill/sweeper.red");
        let first = &battle["warriors"][0];
        assert_eq!(
            run(&sandbox, &flags).stdout.lines().next().unwrap(),
            format!("{} {}", first["wins"], first["ties"])
        );
    }
}

#[test]
fn the_reported_seed_repeats_the_match_on_any_number_of_threads() {
    let sandbox = warriors();
    let line = "battle fine.red hill/sweeper.red --json --rounds 400";
    let first = run(&sandbox, &format!("{line} --threads 1")).json();
    assert_eq!(run(&sandbox, &format!("{line} --threads 3 --seed {}", first["seed"])).json(), first);
}

#[test]
fn rounds_is_the_number_of_placements_when_all_are_played() {
    let sandbox = warriors();
    sandbox.write("knows.red", ";redcode-nano\njmp ROUNDS-142");
    let battle = run(&sandbox, "battle knows.red knows.red --every-placement --json").json();
    assert_eq!(battle["warriors"][0]["ties"], 142);
}

#[test]
fn stats_are_means_of_a_round() {
    let sandbox = warriors();
    sandbox.write("busy.red", ";redcode-nano\nspl 1\nmov 3, 3\ndat 0\n");
    let battle = run(&sandbox, "battle busy.red hill/duck.red --json --stats --rounds 7").json();
    let keys = ["processes_spawned", "cells_touched", "cells_written", "cycles_survived"];
    assert_eq!(json!(keys.map(|key| &battle["warriors"][0][key])), json!([1.0, 4.0, 1.0, 5.0]));
}

#[test]
fn stats_do_not_depend_on_threads_even_with_pspace() {
    let sandbox = warriors();
    // It counts the rounds, and spawns that many processes.
    sandbox.write("count.red", ";redcode-nano\nldp #1, 4\nadd #1, 3\nstp.b 2, #1\nspl 9\ndjn -1, #0\n");
    let line = "battle count.red hill/duck.red --json --cycles 500000 --rounds 41";
    let [one, three] = [1, 3].map(|threads| run(&sandbox, &format!("{line} --stats --threads {threads}")).json());
    assert_eq!(one, three);
    assert_eq!(one["warriors"][0]["processes_spawned"], 21.0);
}

#[test]
fn bad_requests_say_what_is_wrong() {
    let sandbox = warriors();
    refuses(&sandbox, "battle fine.red", 2, "from 2 to 36 warriors, not 1");
    refuses(&sandbox, "battle fine.red gone.red", 2, "cannot read gone.red");
    refuses(&sandbox, "battle fine.red broken.red", 1, "broken.red:3:1");
    refuses(&sandbox, "battle fine.red fine.red --seed 4", 2, "at least the minimum distance (5)");
    refuses(&sandbox, "battle fine.red fine.red --distance 41", 2, "no room for 2 warriors");
    refuses(&sandbox, "battle fine.red hill --every-placement", 2, "only a match of two");
    refuses(&sandbox, "battle fine.red fine.red --rounds 0", 2, "--rounds");
    refuses(&sandbox, "battle fine.red fine.red --threads 99999", 2, "--threads");
}
