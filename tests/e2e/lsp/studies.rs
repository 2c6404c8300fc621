//! What running the unsaved text adds to the editor.

use serde_json::{Value, json};

use super::client::range;
use super::desk::{Desk, uri};
use super::{at, each, with_literals};
use crate::claims::claiming;
use crate::profile::{QUICKSCAN, STONE};

fn opened(text: &str) -> Desk {
    let client = json!({"capabilities": with_literals(), "initializationOptions": {"clientCommands": true, "scoreOnSave": false}});
    let config = ("corelab.toml", "opponents = ['foe.red']\n[score]\nrounds = 4\n[lints]\nunused-name = 'off'");
    let mut desk = Desk::for_client(client, &[config, ("foe.red", ";name Foe\ntop mov 2, <2\njmp top\ndat 0, -3")]);
    desk.open("a.red", text);
    desk
}

fn hover(desk: &mut Desk, line: usize, column: usize) -> String {
    desk.ask("textDocument/hover", at(&uri("a.red"), line, column))["contents"]["value"]
        .as_str()
        .unwrap()
        .replace('\\', "")
}

fn actions(desk: &mut Desk, line: usize, only: &str) -> Value {
    let context = json!({"diagnostics": [], "only": [only]});
    let params =
        json!({"textDocument": {"uri": uri("a.red")}, "range": range((line, 9), (line, 9)), "context": context});
    desk.ask("textDocument/codeAction", params)
}

fn outcomes(desk: &mut Desk) -> Vec<String> {
    let hints = desk
        .ask("textDocument/inlayHint", json!({"textDocument": {"uri": uri("a.red")}, "range": range((0, 0), (99, 0))}));
    let labels = each(&hints, "/label").into_iter().map(|label| label.as_str().unwrap().trim().to_owned());
    labels.filter(|label| label.starts_with(['✓', '✗'])).collect()
}

#[test]
fn diagnostics_do_not_wait_for_the_run_and_an_overtaken_run_says_nothing() {
    let mut desk = opened("jmp 0");
    for (version, text) in [(100, QUICKSCAN), (101, "jmp 0")] {
        let params =
            json!({"textDocument": {"uri": uri("a.red"), "version": version}, "contentChanges": [{"text": text}]});
        desk.send(json!({"method": "textDocument/didChange", "params": params}));
        desk.listen();
        assert_eq!(desk.latest("textDocument/publishDiagnostics", "a.red")["version"], version);
    }
    desk.finish_tasks();
    assert!(!desk.heard.iter().any(|message| message.to_string().contains("missed-scan")));
    desk.edit("a.red", QUICKSCAN);
    assert_eq!(desk.codes("a.red"), ["missed-scan"]);
}

#[test]
fn a_self_hit_is_a_hint_with_a_hover_and_a_way_into_the_debugger() {
    let mut desk = opened(STONE);
    let found = desk.latest("textDocument/publishDiagnostics", "a.red")["diagnostics"].take();
    assert_eq!((each(&found, "/code"), each(&found, "/severity")), (vec![json!("self-hit")], vec![json!(4)]));
    assert!(hover(&mut desk, 4, 6).contains("line 6 overwrites it at cycle 22, and a process dies there at cycle 26"));
    assert!(hover(&mut desk, 2, 1).contains("a step of 2000 (mod 2000)"));
    assert!(each(&actions(&mut desk, 4, "quickfix"), "/command/arguments/0/stopAt").contains(&json!(21)));
    desk.edit("a.red", &STONE.replace("bomb, top", "bomb, bomb"));
    assert!(desk.codes("a.red").is_empty() && !hover(&mut desk, 4, 6).contains("overwrites it"));
}

#[test]
fn a_claim_shows_its_outcome_until_the_warrior_has_errors() {
    let text = claiming(STONE, &["reaches ptr", "spares top"]);
    let mut desk = opened(&text);
    assert_eq!(
        outcomes(&mut desk),
        ["✓ passed: at cycle 4", "✗ failed: the warrior should not overwrite `top`, but line 6 did at cycle 22"]
    );
    assert!(desk.lenses("a.red").contains(&json!("Debug this claim where it fails")));
    desk.edit("a.red", &text.replace("jmp 0", "jpm 0"));
    assert_eq!((outcomes(&mut desk), desk.codes("a.red")), (vec![], vec![json!("unknown-opcode")]));
}

#[test]
fn labels_in_claims_are_completed_found_and_renamed() {
    let mut desk = opened(&claiming(STONE, &["spares top..ptr", "always core[top+step].a == 0 ; top", "reaches "]));
    let mut rename = at(&uri("a.red"), 9, 16);
    assert_eq!(each(&desk.ask("textDocument/definition", rename.clone()), "/range/start/line"), [4]);
    rename["newName"] = "aim".into();
    let edits = desk.ask("textDocument/rename", rename)["changes"][uri("a.red")].take();
    assert_eq!(each(&edits, "/range/start/line"), [4, 5, 6, 9, 10]);
    let offered = desk.ask("textDocument/completion", at(&uri("a.red"), 11, 16));
    let labels = each(offered.get("items").unwrap_or(&offered), "/label");
    assert!(labels.contains(&json!("idle")) && !labels.contains(&json!("mov")), "{labels:?}");
}

#[test]
fn pinned_claims_hold_and_are_not_written_twice() {
    for warrior in [STONE, QUICKSCAN] {
        let mut desk = opened(warrior);
        let edit = actions(&mut desk, 0, "source.pinClaims")[0]["edit"]["changes"][uri("a.red")][0].take();
        desk.edit("a.red", &format!("{}{}\n", warrior.trim_end(), edit["newText"].as_str().unwrap()));
        let outcomes = outcomes(&mut desk);
        assert!(outcomes.len() > 2 && outcomes.iter().all(|outcome| outcome.starts_with("✓ passed")), "{outcomes:?}");
        assert_eq!(actions(&mut desk, 0, "source.pinClaims"), json!([]));
    }
}

#[test]
fn the_test_explorer_gets_results_launches_and_coverage() {
    let mut desk = opened(&claiming(STONE, &["reaches ptr", "spares top"]));
    let tests = desk.ask("corelab/tests", json!({"uri": uri("a.red"), "run": true}))["tests"].take();
    assert_eq!(
        (each(&tests, "/result/passed"), &tests[1]["launch"]),
        (vec![json!(true), json!(false)], &json!({"test": 11}))
    );
    assert_eq!(tests[0]["result"]["coverage"], json!([[4, 1], [5, 1], [6, 1], [7, 0], [8, 1]]));
}

#[test]
fn the_report_is_of_the_unsaved_text() {
    let mut desk = opened(STONE);
    desk.edit("a.red", "nop 0");
    let report =
        desk.ask("workspace/executeCommand", json!({"command": "corelab.report", "arguments": [uri("a.red")]}));
    assert_eq!((&report["source"], &report["profile"]["alive"]), (&json!("nop 0"), &json!(false)));
    assert_eq!(report["bench"]["opponents"][0]["killed_by"], json!({"own": 0, "opponent": 0, "nobody": 4}));
    assert_eq!(report["bench"]["causes"][0]["example"]["launch"]["stopAt"], 2);
}

#[test]
fn the_slip_is_looked_for_after_the_warning_is_out_and_its_fix_ends_it() {
    let mut desk = opened(QUICKSCAN);
    let published = desk.heard.iter().filter(|message| message["method"] == "textDocument/publishDiagnostics");
    let has_the_slip =
        published.map(Value::to_string).filter(|it| it.contains("missed-scan")).map(|it| it.contains("on line 8"));
    assert_eq!(Vec::from_iter(has_the_slip), [false, true]);
    let fix = actions(&mut desk, 5, "quickfix")[0].take();
    assert_eq!(fix["title"], "Change line 8 to `four add.ab #1000, aim`");
    assert_eq!(fix["edit"]["changes"][uri("a.red")], json!([{"range": range((7, 9), (7, 10)), "newText": "ab"}]));
}

#[test]
fn pinned_claims_guard_every_line_of_a_loop() {
    let stone = ";redcode-tiny\nspl 5\nadd #STEP, 3\naim mov 2, @2\njmp -2\ndat 0, 0\njmp 0\n";
    let mut desk = opened(&stone.replace("STEP", "10"));
    let edits = actions(&mut desk, 1, "source.pinClaims")[0]["edit"]["changes"][uri("a.red")].take();
    let claims = edits[0]["newText"].as_str().unwrap();
    assert!(claims.contains(";expect spares aim-1..aim+1\n"), "{claims}");
    desk.edit("a.red", &(stone.replace("STEP", "799") + claims));
    assert!(
        outcomes(&mut desk)
            .iter()
            .any(|outcome| outcome.starts_with("✗ failed: the warrior should not overwrite line 5"))
    );
}
