use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use super::{refuses, run, warriors};
use crate::support::Sandbox;

const LEDGER: &str = "hill/corelab-hill.json";

fn accept(sandbox: &Sandbox, file: &str) -> Value {
    run(sandbox, &format!("challenge {file} --against hill --accept --json")).exits(0).json()
}

/// As `Name=age`, in the order of the names.
fn ages(sandbox: &Sandbox) -> String {
    let standings = run(sandbox, "hill hill --json").exits(0).json();
    let rows = standings["ranking"].as_array().unwrap().iter();
    let mut ages = Vec::from_iter(rows.map(|row| format!("{}={}", row["name"].as_str().unwrap(), row["age"])));
    ages.sort();
    ages.join(" ")
}

/// Of the hill and its archive, sorted.
fn texts(sandbox: &Sandbox) -> Vec<String> {
    let paths = walkdir::WalkDir::new(sandbox.path("hill")).into_iter().map(|entry| entry.unwrap().into_path());
    let warriors = paths.filter(|path| path.extension().is_some_and(|extension| extension == "red"));
    let mut texts = Vec::from_iter(warriors.map(|path| fs::read_to_string(path).unwrap()));
    texts.sort();
    texts
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
}

#[test]
fn a_club_starts_from_nothing() {
    let sandbox = warriors();
    sandbox.write("dud.red", ";name Dud\ndat 0");
    let enter = |file| format!("challenge {file} --against club --accept");
    let lines = [
        "hill club --size 2 --hill nano".to_owned(),
        enter("hill/duck.red"),
        "hill club".to_owned(),
        enter("hill/imp.red"),
        enter("dud.red"),
        enter("hill/sweeper.red"),
        "hill club --ranking push-off".to_owned(),
    ];
    let said = lines.map(|line| format!("$ {line}\n{}", run(&sandbox, &line).exits(0).stdout));
    insta::assert_snapshot!(said.join("\n").replace('\\', "/"));
}

#[test]
fn a_plain_folder_keeps_its_size_and_a_trial_changes_nothing() {
    let sandbox = warriors();
    let pushed_off = accept(&sandbox, "fine.red")["pushes_off"].clone();
    assert!(!sandbox.path(pushed_off.as_str().unwrap()).exists());
    assert_eq!(ages(&sandbox), "Fine=0 Imp=1 Sweeper=1");
    assert_eq!(run(&sandbox, "tournament hill --json").json()["pairs"], 3);

    let before = (texts(&sandbox), sandbox.read(LEDGER));
    let trial = run(&sandbox, "challenge bomber.red --against hill --json").exits(0).json();
    assert_eq!((texts(&sandbox), sandbox.read(LEDGER)), before);
    assert_eq!(accept(&sandbox, "bomber.red")["ranking"], trial["ranking"]);
}

#[test]
fn no_text_is_lost_when_every_name_clashes() {
    let sandbox = warriors();
    sandbox.write("hill/.archive/0001-imp.red", "; kept by hand");
    sandbox.write("hill/.archive/0002-imp.red", "; this too");
    let mut all = texts(&sandbox);
    for version in 0..6 {
        let kill = if version % 2 == 1 { ";kill Mine" } else { "" };
        all.push(format!(
            ";redcode-nano\n;name Mine {version}\n;author Me\n{kill}\nmov 2, <2\njmp -1\ndat 0, -{}",
            3 + version
        ));
        sandbox.write("imp.red", all.last().unwrap());
        let saved_as = accept(&sandbox, "imp.red")["accepted"]["saved_as"].clone();
        assert_eq!(sandbox.read(saved_as.as_str().unwrap()), sandbox.read("imp.red"));
        all.sort();
        assert_eq!(texts(&sandbox), all);
    }
    assert_eq!(ages(&sandbox).matches("Mine").count(), 1);
}

#[test]
fn a_piped_challenger_gets_a_safe_name() {
    let sandbox = warriors();
    run(&sandbox, "hill hill --size 9").exits(0);
    let flags = ["challenge", "-", "--against", "hill", "--accept"];
    sandbox.run_with_input(&flags, ";name ../My: Best\njmp 0").exits(0);
    assert_eq!(sandbox.read("hill/My-Best.red"), ";name ../My: Best\njmp 0");
}

#[test]
fn ages_follow_files_that_are_changed_by_hand() {
    let sandbox = warriors();
    run(&sandbox, "hill hill --size 4").exits(0);
    accept(&sandbox, "fine.red");
    rename(&sandbox, "hill/imp.red", "hill/was-imp.red");
    rename(&sandbox, "hill/fine.red", "hill/imp.red");
    sandbox.write("hill/sweeper.red", sandbox.read("hill/sweeper.red") + "; a remark");
    fs::remove_file(sandbox.path("hill/duck.red")).unwrap();
    sandbox.write("hill/guests/dud.red", ";name Dud\ndat 0");
    sandbox.write("hill/guests/flop.red", ";name Flop\ndat 1");
    assert_eq!(ages(&sandbox), "Dud=0 Fine=0 Flop=0 Imp=1 Sweeper=1");

    // Five warriors and the challenger have four places. One that cannot play has none, and stays.
    sandbox.write("hill/broken.red", sandbox.read("broken.red"));
    assert_eq!(accept(&sandbox, "bomber.red")["accepted"]["archived"].as_array().unwrap().len(), 2);
    assert_eq!(ages(&sandbox), "Bomber=0 Fine=1 Imp=2 Sweeper=2");
    assert!(sandbox.path("hill/broken.red").exists());
}

#[test]
fn a_challenger_that_does_not_enter_kills_nothing() {
    let sandbox = warriors();
    sandbox.write("hill/old.red", ";name Old\n;author Me\njmp 0");
    sandbox.write("new.red", ";author Me\n;kill Old\ndat 0");
    run(&sandbox, "hill hill --size 2").exits(0);
    let said = run(&sandbox, "challenge new.red --against hill --accept").exits(0).stdout;
    assert!(said.contains("those that it would kill stay on the hill"), "{said}");
    assert_eq!(ages(&sandbox), "Duck=0 Imp=0 Old=0 Sweeper=0");
}

#[test]
fn a_challenge_that_was_killed_after_any_move_is_finished() {
    for moves_made in 0..=2 {
        let sandbox = warriors();
        // The challenger takes the name of the warrior that it pushes off.
        sandbox.write("duck.red", sandbox.read("fine.red"));
        run(&sandbox, "hill hill --size 3").exits(0);
        let fingerprint = |index: usize| {
            serde_json::from_str::<Value>(&sandbox.read(LEDGER)).unwrap()["warriors"][index]["fingerprint"].clone()
        };
        let old = fingerprint(0);
        accept(&sandbox, "duck.red");
        let (finished, all) = (sandbox.read(LEDGER), texts(&sandbox));
        let moves = [("duck.red", ".archive/old.red", old), (".archive/new.red", "duck.red", fingerprint(2))];
        rename(&sandbox, "hill/.archive/0001-duck-2.red", "hill/.archive/old.red");
        for (from, to, _) in moves[moves_made..].iter().rev() {
            rename(&sandbox, &format!("hill/{to}"), &format!("hill/{from}"));
        }
        let mut ledger: Value = serde_json::from_str(&finished).unwrap();
        ledger["moves"] =
            json!(moves.map(|(from, to, fingerprint)| json!({"from": from, "to": to, "fingerprint": fingerprint})));
        sandbox.write(LEDGER, ledger.to_string());

        assert_eq!(ages(&sandbox), "Fine=0 Imp=1 Sweeper=1");
        assert_eq!((sandbox.read(LEDGER), texts(&sandbox)), (finished, all));
    }
}

#[test]
fn challenges_at_the_same_time_take_turns() {
    let sandbox = warriors();
    run(&sandbox, "hill hill --size 9").exits(0);
    let start = |number: usize| {
        sandbox.write(&format!("{number}/w.red"), format!(";name W\njmp 0, {number}"));
        let mut command = sandbox.command(&["challenge", &format!("{number}/w.red"), "--against", "hill", "--accept"]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for mut child in [0, 1, 2, 3].map(start) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(ages(&sandbox), "Duck=4 Imp=4 Sweeper=4 W=0 W=1 W=2 W=3");
}

#[test]
fn the_hill_sets_the_rules_and_the_challenger_does_not() {
    let sandbox = warriors();
    sandbox.write("far/big.red", ";redcode-94\njmp 0\ndat 0\ndat 0\ndat 0\ndat 0\ndat 0");
    sandbox.write("hill/picky.red", ";assert CORESIZE==80\njmp 0");
    refuses(&sandbox, "challenge far/big.red --against hill --accept", 1, "not all of hill can play on hill 94");
    run(&sandbox, "hill hill --ranking diversity --rounds 10").exits(0);
    run(&sandbox, "challenge far/big.red --against hill --accept").exits(1);
    sandbox.write("far/corelab.toml", "[score]\nrounds = 3");
    sandbox.write("far/small.red", ";redcode-94\njmp 0");
    let report = accept(&sandbox, "far/small.red");
    assert_eq!(json!([report["hill"], report["rounds"], report["ranked_by"]]), json!(["nano", 10, "diversity"]));
}

#[test]
fn mistakes_are_refused_and_change_nothing() {
    let sandbox = warriors();
    refuses(&sandbox, "hill hill", 2, "hill is not kept as a hill");
    refuses(&sandbox, "hill hill --hill nanno", 2, "there is no hill `nanno`");
    run(&sandbox, "hill hill --size 3").exits(0);
    let (ledger, all) = (sandbox.read(LEDGER), texts(&sandbox));
    for (rest, code, reason) in [
        ("fine.red --against hil", 2, "one folder that exists"),
        ("fine.red --against hill bomber.red", 2, "one folder that exists"),
        ("fine.red --against hill --ranking push-off", 2, "kept with another --ranking"),
        ("fine.red --against hill --hill tiny", 2, "kept with another --hill"),
        ("fine.red --against hill --cycles 99", 2, "the rules need a name"),
        ("fine.red --against hill -D step=3", 2, "cannot be used with"),
        ("hill/imp.red --against hill", 1, "on the hill already"),
        ("broken.red --against hill", 1, "mvo"),
    ] {
        refuses(&sandbox, &format!("challenge {rest} --accept"), code, reason);
    }
    assert_eq!(sandbox.read(LEDGER), ledger);
    let outward = r#""moves": [{"from": "imp.red", "to": "../imp.red", "fingerprint": ""}], "warriors""#;
    for (text, code, reason) in [
        (ledger.replace("\"version\": 1", "\"version\": 2"), 2, "has format version 2"),
        (ledger.replace("\"size\": 3", "\"size\": 0"), 1, "its size is not from 1"),
        (ledger.replace("\"warriors\"", outward), 1, "leads out of the folder"),
        (ledger[..60].to_owned(), 1, "corelab-hill.json is damaged"),
    ] {
        sandbox.write(LEDGER, &text);
        refuses(&sandbox, "challenge fine.red --against hill --accept", code, reason);
        assert_eq!((sandbox.read(LEDGER), texts(&sandbox)), (text, all.clone()));
    }
}

#[test]
fn a_hill_that_corelab_toml_names_has_its_settings_and_a_trial_knows_a_copy() {
    let sandbox = warriors();
    sandbox.write("corelab.toml", "opponents = ['hill']");
    run(&sandbox, "hill hill --size 2 --ranking push-off").exits(0);
    let found = run(&sandbox, "challenge fine.red --json").exits(0).json();
    assert_eq!((&found["places"], &found["ranked_by"]), (&json!(2), &json!("push-off")));
    sandbox.write("again.red", sandbox.read("hill/imp.red"));
    assert!(run(&sandbox, "challenge again.red").exits(0).stderr.contains("so --accept would refuse it"));
}
