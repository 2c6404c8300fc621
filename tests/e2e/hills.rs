//! Every command and a launch read a match alike, on the built-in hills and on one's own.

use corelab_base::Host;
use corelab_debug::Launch;
use serde_json::{Value, json};

use crate::support::{Sandbox, native};

const WEEKEND: &str = "[hills.weekend]\nbase = 'tiny'\ncycles = 50\nlength = 2\nscore = 'S==1'\n";

/// The title and outcome of a launch's round.
fn played(files: &[(&str, &str)], fields: Value) -> Result<String, String> {
    let mut debugger = corelab_debug::Debugger::new(
        corelab_api::launch::launch(&Launch::read(&fields)?, &Host::with(files.iter().copied()), None)?.machine,
    );
    debugger.seek(u64::MAX);
    Ok(format!("{}. {}", debugger.machine().program().title, debugger.present().outcome().unwrap()))
}

#[test]
fn a_hill_of_ones_own_is_named_by_tag_flag_key_or_launch() {
    let files = [
        ("corelab.toml", WEEKEND),
        ("tagged.red", ";redcode-Weekend\njmp 0"),
        ("long.red", "jmp 0\ndat 0\ndat 0"),
        ("a.red", "jmp 0"),
    ];
    let sandbox = Sandbox::with(&files);
    let ran = sandbox.run(&["run", "--json", "tagged.red"]).json();
    assert_eq!([&ran["hill"], &ran["cycles"]], [&json!("weekend"), &json!(50)]);
    assert_eq!(
        sandbox.run(&["check", "--json", "--hill", "weekend", "long.red"]).exits(1).json()["diagnostics"][0]["code"],
        "too-long"
    );
    assert!(sandbox.run(&["run", "--hill", "weekday", "a.red"]).exits(2).stderr.contains("icws, mp, weekend"));
    assert_eq!(
        played(&files, json!({"program": "a.red", "hill": "weekend"})).unwrap(),
        "a alone: hill weekend, round 1. a is still alive after 50 cycles."
    );
    assert!(sandbox.run(&["explain", "weekend"]).exits(0).stdout.contains("50 cycles"));
    sandbox.write("corelab.toml", format!("hill = 'weekend'\n{WEEKEND}"));
    assert_eq!(sandbox.run(&["asm", "--json", "a.red"]).json()["hill"], "weekend");
}

#[test]
fn its_score_formula_counts_in_every_command() {
    let sandbox = Sandbox::with(&[
        ("corelab.toml", WEEKEND),
        ("a.red", ";redcode-weekend\njmp 0"),
        ("idle.red", "jmp 0"),
        ("dead.red", "dat 0"),
    ]);
    assert_eq!(sandbox.run(&["battle", "--json", "a.red", "dead.red"]).json()["warriors"][0]["score"], 100);
    assert_eq!(sandbox.run(&["bench", "--json", "a.red", "--against", "idle.red", "dead.red"]).json()["score"], 50.0);
    sandbox.run(&["tournament", "a.red", "idle.red", "dead.red", "-o", "out"]).exits(0);
    assert_eq!(sandbox.run(&["tournament", "--json", "--merge", "out"]).json()["ranking"][0]["score"], 50.0);
}

#[test]
fn mistakes_in_a_hill_are_placed() {
    let configs = [
        "[hills.nano]",
        "[hills.'my hill']",
        "[hills.a]\nbase = 'a'",
        "[hills.a]\ncore-size = 0",
        "[hills.a]\nsize = 80",
        "[hills.a]\nscore = 'S+'",
        "[hills.a]\nscore = '-S'",
        "[hills]\na = 3",
        "hill = true",
        "hil = 94",
    ];
    let said = configs.map(|config| {
        let found = Sandbox::with(&[("corelab.toml", config)])
            .run(&["check", "--json", "corelab.toml"])
            .exits(1)
            .json()["diagnostics"][0]
            .clone();
        format!("{config:?}\n  {}:{}: {}", found["line"], found["column"], found["message"].as_str().unwrap())
    });
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn a_tag_holds_unless_an_assert_fails() {
    let sandbox = Sandbox::with(&[
        ("long.red", ";redcode-94nop\n;assert CORESIZE==8000\nfor 101\njmp 0\nrof\n"),
        ("mismatch.red", ";redcode-nano\n;assert CORESIZE==8000 && VERSION>80\njmp 0\n"),
        ("mp.red", ";redcode-mp\n;assert MAXPROCESSES==64\njmp 0\n"),
        ("unknown.red", ";redcode-sunday\njmp 0\n"),
    ]);
    insta::assert_snapshot!(
        sandbox.run(&["check", "long.red", "mismatch.red", "mp.red", "unknown.red"]).exits(1).stdout
    );
}

#[test]
fn either_fix_ends_a_mismatch() {
    let text = ";redcode-nano\n;assert (CORESIZE == 8000) && VERSION>80\n;assert MAXLENGTH>50\njmp 0\n";
    let language = corelab_api::Kind::Redcode.language(&Default::default());
    let analyze = |text: &str| corelab_ide::analyze(&*language, corelab_base::Document::from_text(text));
    let fixed = Vec::from_iter(
        analyze(text).diagnostics()[0].fixes.iter().map(|fix| corelab_base::apply_edits(text, &fix.edits)),
    );
    assert_eq!(
        fixed,
        [
            text.replace("(CORESIZE == 8000) && VERSION>80", "((CORESIZE == 8000) && VERSION>80) || CORESIZE == 80")
                .replace("MAXLENGTH>50", "(MAXLENGTH>50) || (CORESIZE == 80 && MAXLENGTH == 5)"),
            text.replace("nano", "94")
        ]
    );
    assert!(fixed.iter().all(|text| analyze(text).diagnostics().is_empty()));
}

#[test]
fn rounds_is_the_number_played() {
    let files = [
        ("a.red", "step equ 0\njmp ROUNDS-20+step"),
        ("b.red", "jmp ROUNDS-20"),
        ("corelab.toml", "hill = 'nano'\n[score]\nrounds = 20"),
    ];
    let sandbox = Sandbox::with(&files);
    let ties = |args: &[&str], pointer| sandbox.run(args).exits(0).json().pointer(pointer).cloned();
    assert_eq!(ties(&["battle", "--json", "--rounds", "20", "a.red", "b.red"], "/warriors/0/ties"), Some(20.into()));
    assert_eq!(ties(&["bench", "--json", "a.red", "--against", "b.red"], "/opponents/0/ties"), Some(20.into()));
    assert_eq!(ties(&["tournament", "--json", "--rounds", "20", "a.red", "b.red"], "/ranking/0/ties"), Some(20.into()));
    let launch = played(&files, json!({"program": "a.red", "opponents": ["b.red"], "rounds": 20}));
    assert!(launch.unwrap().ends_with("a and b are still alive when time runs out, after 800 cycles."));
}

#[test]
fn a_tag_leaves_out_the_same_opponents_as_the_flag() {
    let sandbox =
        Sandbox::with(&[("a.red", ";redcode-88\njmp 0"), ("hill/new.red", "mov.i 0, 1"), ("hill/old.red", "mov 0, 1")]);
    let bench = |flags: &[&str]| {
        sandbox.run(&[&["bench", "--json", "--rounds", "2", "a.red"], flags, &["--against", "hill"]].concat()).json()
    };
    let played = |report: Value| [report["score"].clone(), report["opponents"].clone(), report["left_out"].clone()];
    assert_eq!(played(bench(&[])), played(bench(&["--hill", "88"])));
    assert_eq!(bench(&[])["left_out"].as_array().unwrap().len(), 1);
}

#[test]
fn a_tournament_file_of_version_1_that_admitted_a_forbidden_instruction_still_resumes() {
    let sandbox = Sandbox::with(&[("a.red", "jmp 0"), ("b.red", "ldp #0, 5\njmp 0"), ("c.red", "dat 0")]);
    let play = || {
        sandbox
            .run(&["tournament", "--json", "--rounds", "2", "--seed", "500", "a.red", "b.red", "c.red", "-o", "out"])
            .exits(0)
            .json()["pairs"]
            .clone()
    };
    assert_eq!(play(), 3);
    sandbox.write("corelab.toml", "hill = '94nop'");
    let header = sandbox.read("out").lines().next().unwrap().replace("\"version\":4", "\"version\":1");
    sandbox.write("out", header + "\n[0,1,0,0]\n");
    // The second time, it has been migrated.
    assert_eq!([play(), play()], [3, 3]);
}

#[test]
fn a_bad_corelab_toml_fails_a_launch_in_any_language() {
    for (program, text) in [("a.red", "jmp 0"), ("a.dunk", ";level layup\nIC")] {
        let refusal =
            played(&[(program, text), ("corelab.toml", "[lints]\nnone = 'off'")], json!({"program": program}));
        assert_eq!(refusal.unwrap_err(), native("/corelab.toml:2:1: there is no lint `none`"));
    }
}

#[test]
fn a_launch_takes_unsaved_text_and_finds_the_lost_round() {
    let files = [("a.red", "jmp 0"), ("b.red", "jmp 0"), ("corelab.toml", "hill = 'nano'\nopponents = ['b.red']")];
    assert_eq!(
        played(&files, json!({"program": "a.red", "round": "lost"})).unwrap_err(),
        "this warrior lost no round when it was scored, so there is none to debug"
    );
    let lost = played(&files, json!({"program": "a.red", "round": "lost", "sources": {"a.red": "jmp ROUNDS-141"}}));
    let lost = lost.unwrap();
    assert!(
        lost.starts_with("a against b: hill nano, round 1 of seed ")
            && lost.ends_with("b wins the round after 2 cycles: it is the only warrior left alive.")
    );
}
