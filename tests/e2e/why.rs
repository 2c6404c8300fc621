//! `corelab why`, and the one account of a round that `bench` and the console share with it.

use serde_json::{Value, json};

use crate::support::{Sandbox, repository};

const WARRIORS: [(&str, &str); 7] = [
    ("aimer.red", "top mov bomb, @ptr\njmp top\nptr dat 0, 50\nbomb dat 0, 0\n"),
    ("bender.red", "nop 0\nmov.ab #-1, 4001\njmp 0\n"),
    ("idler.red", "jmp 0\n"),
    ("imp.red", "mov 0, 1\n"),
    ("dwarf.red", "top add #4, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #0\n"),
    ("clumsy.red", "mov 2, 1\njmp 0\ndat 7\n"),
    // Its first bomb changes nothing, and its second sends the walker there.
    ("trapper.red", "mov 50, 4010\nmov.a #10, 3999\njmp 0\n"),
];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with(&WARRIORS);
    for name in ["ripple.red", "lookout.red", "pebble.red"] {
        sandbox.write(name, std::fs::read(repository().join("examples").join(name)).unwrap());
    }
    sandbox
}

fn run(sandbox: &Sandbox, line: &str) -> crate::support::Ran {
    sandbox.run(&Vec::from_iter(line.split(' '))).exits(0)
}

#[test]
fn what_a_person_reads() {
    let (sandbox, rounds) = (
        sandbox(),
        [
            "aimer.red bender.red",
            "clumsy.red idler.red",
            "idler.red trapper.red",
            "trapper.red idler.red",
            "idler.red imp.red",
            "idler.red idler.red idler.red --cycles 9",
            "clumsy.red",
            "idler.red --cycles 9",
        ],
    );
    insta::assert_snapshot!(
        rounds.map(|round| run(&sandbox, &format!("why {round} --seed 4000")).stdout).join("=====\n")
    );
}

#[test]
fn a_write_that_changes_nothing_is_no_cause() {
    let why = run(&sandbox(), "why idler.red trapper.red --seed 4000 --json").json();
    assert_eq!(why["cause"], json!({"by": "opponent", "cycle": 2, "line": 2, "file": "trapper.red"}));
    assert!(why["text"].as_str().unwrap().contains("which is empty core"), "{why}");
}

/// The first warrior's fate once the other has been made to idle after so many of its instructions.
fn survives_if_stopped(sandbox: &Sandbox, round: &[&str], cycle: u64) -> bool {
    let script = format!("thread 2\ngoto {cycle}\nset core[pc] = jmp 0\nthread 1\ngoto end\nprocesses\n");
    !sandbox.run_with_input(&[&["debug"], round].concat(), &script).exits(0).stdout.ends_with("\n0\n")
}

#[test]
fn the_debugger_bears_out_the_decisive_blow() {
    let sandbox = sandbox();
    sandbox.write("walker.red", "top nop 0\nnop 0\nnop 0\njmp top\n");
    for number in ["1", "2", "3"] {
        let round = ["walker.red", "dwarf.red", "--hill", "tiny", "--seed", "300", "--round", number];
        let blow = sandbox.run(&[&["why", "--json"], &round[..]].concat()).json()["cause"]["cycle"].as_u64().unwrap();
        assert_eq!([blow - 1, blow].map(|cycle| survives_if_stopped(&sandbox, &round, cycle)), [true, false]);
    }
}

#[test]
fn a_link_has_its_story_with_what_was_set_and_a_melee_has_one_too() {
    let sandbox = sandbox();
    let link = run(&sandbox, "share aimer.red bender.red --seed 4000").stdout;
    assert_eq!(run(&sandbox, &format!("why {} --json", link.trim())).json()["cause"]["cycle"], 2);
    let script = "goto 5\nset core[0] = dat 1\ncontinue\n";
    let said = sandbox.run_with_input(&["debug", "idler.red", "dwarf.red"], script).exits(0).stdout;
    assert!(said.contains("written in the debugger. With the values that were set, it dies at cycle 6"), "{said}");

    sandbox.write("sweep.red", "top mov bomb, <bomb\njmp top\nbomb dat 0, -3\n");
    let why = run(&sandbox, "why idler.red clumsy.red sweep.red --hill nano --json").json();
    assert_eq!(
        (&why["outcome"], &why["cause"]["file"], &why["cause"]["line"]),
        (&json!("loss"), &json!("sweep.red"), &json!(1))
    );
}

#[test]
fn bench_and_why_name_the_same_first_hit() {
    let sandbox = sandbox();
    let report = run(&sandbox, "bench ripple.red --against lookout.red --rounds 4 --seed 4000 --json").json();
    let hits = report["first_hits"].as_array().unwrap();
    assert!(!hits.is_empty());
    for hit in hits {
        let round = &hit["example"]["round"];
        let why = run(&sandbox, &format!("why ripple.red lookout.red --seed 4000 --round {round} --json")).json();
        assert_eq!(why["story"][0]["step"], hit["example"]["launch"]["stopAtStep"]);
        assert!(why["story"][0]["text"].as_str().unwrap().contains(&format!("ripple.red:{})", hit["line"])));
    }
}

#[test]
fn a_dwarf_that_an_opponent_turns_on_itself_is_not_blamed() {
    let report = run(&sandbox(), "bench aimer.red --against bender.red --rounds 1 --seed 4000 --json").json();
    let (row, cause) = (&report["opponents"][0], &report["by_strategy"][0]["cause"]);
    assert_eq!(row["killed_by"], json!({"own": 0, "opponent": 1, "nobody": 0}));
    assert_eq!(
        (&cause["manner"], &cause["line"], &row["cause"]["manner"]),
        (&json!("altered"), &json!(3), &json!("altered"))
    );
}

#[test]
fn a_paper_is_not_told_first_that_it_ties_papers() {
    let sandbox = sandbox();
    sandbox.write("twin.red", sandbox.read("ripple.red"));
    let report = run(&sandbox, "bench ripple.red --against twin.red lookout.red --rounds 6 --json").json();
    let texts = Vec::from_iter(report["findings"].as_array().unwrap().iter().map(|finding| &finding["text"]));
    assert!(texts[0].as_str().unwrap().contains("Lookout (a scanner), where a typical paper loses 38%"), "{texts:?}");
}

#[test]
fn the_report_lists_missed_scans_and_failed_scores() {
    let text = crate::claims::claiming(crate::profile::QUICKSCAN, &["scores > 100 against idler.red"]);
    let sandbox = sandbox();
    sandbox.write("w.red", text + ";expect scores >= 0 against idler.red\n");
    let report: Value = run(&sandbox, "bench w.red --against imp.red --rounds 2 --cycles 400 --json").json();
    assert_eq!((&report["missed_scans"][0]["line"], &report["missed_scans"][0]["cell"]), (&json!(6), &json!(4000)));
    assert_eq!(Vec::from_iter(report["failed_claims"].as_array().unwrap().iter().map(|claim| &claim["line"])), [15]);
}

#[test]
fn the_filters_pass_over_code_that_has_done_its_job() {
    let sandbox = sandbox();
    sandbox.write("tidy.red", "start jmp top\ntop mov bomb, start\nnop 0\nmov bomb, -1\njmp top+1\nbomb dat 1, 1\n");
    let said = sandbox.run_with_input(&["debug", "tidy.red"], "catch self\ncontinue\n").exits(0).stdout;
    assert!(said.contains("core[2] (tidy.red:3) is now DAT.F $1, $1, changed by tidy at cycle 4"), "{said}");

    sandbox.write("late.red", "nop 0\nnop 0\njmp 0\n");
    sandbox.write("sniper.red", "nop 0\nmov 3, 3999\nmov 2, 4000\njmp 0\ndat 1\n");
    let round = ["debug", "late.red", "sniper.red", "--seed", "4000"];
    let said = sandbox.run_with_input(&round, "catch overwrite\ncontinue\n").exits(0).stdout;
    assert!(said.contains("core[2] (late.red:3) is now DAT"), "{said}");
}

#[test]
fn a_wrong_jump_shows_as_a_death_on_its_line() {
    let sandbox = Sandbox::with(&[("w.red", "top spl top\njmp 50\n")]);
    let line = run(&sandbox, "profile w.red --json --cycles 30").json()["lines"][1].take();
    assert!(line["strays"].as_u64().unwrap() > 0 && line["deaths"] == line["strays"], "{line}");
    assert!(run(&sandbox, "profile w.red --cycles 30").stdout.contains("Line 2 sends"));
}
