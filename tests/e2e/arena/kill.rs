use serde_json::{Value, json};

use super::run;
use crate::support::{Sandbox, native};

fn hill() -> Sandbox {
    Sandbox::with(&[
        ("hill/anonymous.red", ";name Drip 0\njmp 0"),
        ("hill/nameless-Drip.red", ";author Me\njmp 0"),
        ("hill/old.red", ";name Big Drip 1\n;author Me \njmp 0"),
        ("hill/other.red", ";name Splash\n;author Me\ndat 0"),
        ("hill/theirs.red", ";name Drip dry\n;author You\nmov 0, 1"),
    ])
}

fn challenge(sandbox: &Sandbox, header: &str, flags: &str) -> String {
    sandbox.write("new.red", format!(";redcode-nano\n;name Drip 2\n{header}\nmov 2, <2\njmp -1\ndat 0, -3"));
    run(sandbox, &format!("challenge new.red --against hill{flags}")).exits(0).stdout
}

#[test]
fn only_the_named_warriors_of_the_same_author_are_killed() {
    let sandbox = hill();
    let cases: [(&str, &[&str]); 9] = [
        (";author Me\n;kill Drip", &["hill/old.red"]),
        (";author Me\n;KILL  Splash \n;kill Drip 1", &["hill/old.red", "hill/other.red"]),
        (";author Me\n;kill", &[]),
        (";author Me\n;kill drip", &[]),
        (";author Me\n; kill Drip", &[]),
        (";author Me\n;killer Drip", &[]),
        (";author M\n;kill Drip", &[]),
        (";kill Drip", &[]),
        (";author Anonymous\n;kill Drip", &[]),
    ];
    for (header, killed) in cases {
        let report: Value = serde_json::from_str(&challenge(&sandbox, header, " --json")).unwrap();
        assert_eq!(report["killed"], json!(Vec::from_iter(killed.iter().map(|file| native(file)))), "{header}");
        assert_eq!(report["entrants"], 6 - killed.len());
        assert_eq!(report["pushes_off"].is_null(), !killed.is_empty(), "a kill frees a place");
    }
}

#[test]
fn the_report_says_what_each_kill_did() {
    let sandbox = hill();
    let said =
        [";author Me\n;kill Drip\n;kill Drop\n;kill", ";kill Drip"].map(|header| challenge(&sandbox, header, ""));
    insta::assert_snapshot!(said.join("\n").replace('\\', "/"));
}

#[test]
fn a_challenger_may_kill_the_whole_hill() {
    let sandbox = Sandbox::with(&[("hill/old.red", ";name Drip 1\n;author Me\njmp 0")]);
    assert_eq!(
        challenge(&sandbox, ";author Me\n;kill Drip", ""),
        "Its `;kill` takes off Drip 1 (old.red).\nDrip 2 enters the hill, where it has nobody to fight.\n"
    );
}
