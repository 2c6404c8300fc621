//! `corelab profile`.

use serde_json::{Value, json};

use crate::support::{Sandbox, repository};

/// An idler keeps it alive after the stone has bombed its own ADD.
pub const STONE: &str = "\
;redcode-94
;name Stone
step equ 2000
     spl idle
top  add #step, ptr
ptr  mov bomb, top
     jmp top
idle jmp 0
bomb dat #0, #0
";

/// The last line of its decoder adds to the wrong field.
pub const QUICKSCAN: &str = "\
;redcode-94
;name Quick
look jmn.f one, look+1000
     jmn.f two, look+2000
     jmn.f three, look+3000
     jmn.f four, look+4000
idle jmp 0
four add.a #1000, aim
three add.ab #1000, aim
two  add.ab #1000, aim
one  mov bomb, @aim
     jmp idle
aim  dat 0, look+1000
bomb dat 0, 0
";

fn profile(text: &str, flags: &[&str]) -> String {
    let sandbox = Sandbox::with(&[("w.red", text), ("foe.red", ";name Foe\ntop mov 2, <2\njmp top\ndat 0, -3")]);
    sandbox.run(&[&["profile", "w.red"], flags].concat()).exits(0).stdout
}

fn data(text: &str) -> Value {
    serde_json::from_str(&profile(text, &["--json"])).unwrap()
}

fn source(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

#[test]
fn what_a_person_reads() {
    let in_battle = profile(QUICKSCAN, &["--against", "foe.red", "--rounds", "4"]);
    insta::assert_snapshot!(
        [profile(STONE, &[]), profile(&source("examples/late-bloomer.red"), &[]), in_battle].join("\n=====\n")
    );
}

#[test]
fn the_command_that_it_gives_stops_just_before_the_self_hit() {
    let (sandbox, text) = (Sandbox::with(&[("w.red", STONE)]), profile(STONE, &[]));
    let command = text.lines().find_map(|line| line.trim().strip_prefix("corelab ")).unwrap();
    let said =
        sandbox.run_with_input(&Vec::from_iter(command.split(' ')), "core[top]\nforward\ncore[top]\n").exits(0).stdout;
    let (before, after) = (said.find("ADD.AB #2000").unwrap(), said.find("\nDAT.F #0, #0").unwrap());
    assert!(before < after, "{said}");
}

#[test]
fn code_that_an_imp_or_a_paper_moves_over_is_not_pointed_out() {
    for text in ["nop 0\nnop 1\nmov.i 0, 1", &source("crates/arena/opponents/94/hawkweed.red")] {
        assert!(data(text)["lines"][0]["self_hit"].is_object());
        assert!(!profile(text, &[]).contains("It hits its own code"));
    }
}

#[test]
fn strategies_and_boots_come_from_behaviour() {
    let kinds = [
        ("flint", "stone", false),
        ("sickle", "scanner", false),
        ("bindweed", "paper", false),
        ("frost", "clear", false),
        ("leech", "vampire", false),
        ("ivy", "imp", true),
        ("hawkweed", "quickscan", false),
    ];
    for (name, strategy, boots) in kinds {
        let profile = data(&source(&format!("crates/arena/opponents/94/{name}.red")).replace(";strategy", ";"));
        assert!(
            profile["strategies"].as_array().unwrap().contains(&json!(strategy)),
            "{name}: {}",
            profile["strategies"]
        );
        assert_eq!(profile["boot"].is_object(), boots, "{name}");
    }
    assert_eq!(data(";strategy A paper\njmp 0")["strategies"], json!([]));
}

#[test]
fn check_warns_of_a_missed_scan_until_it_is_mended_or_allowed() {
    let codes = |text: &str| {
        let checked = Sandbox::with(&[("w.red", text)]).run(&["check", "--json", "w.red"]).exits(0).json();
        let found = checked["diagnostics"].as_array().unwrap().iter().filter(|found| found["severity"] == "warning");
        Value::from_iter(found.map(|found| json!([found["code"], found["line"]])))
    };
    assert_eq!(codes(QUICKSCAN), json!([["missed-scan", 6]]));
    assert_eq!(codes(&QUICKSCAN.replace("add.a ", "add.ab ")), json!([]));
    assert_eq!(codes(&QUICKSCAN.replace("look+4000", "look+4000 ;allow missed-scan")), json!([]));
    assert_eq!(codes(STONE), json!([]));
}

#[test]
fn bad_input_says_what_is_wrong() {
    for (text, reason) in [("", "has no instructions"), ("mvo 0, 1", "unknown-opcode")] {
        assert!(Sandbox::with(&[("w.red", text)]).run(&["profile", "w.red"]).exits(1).stderr.contains(reason));
    }
}
