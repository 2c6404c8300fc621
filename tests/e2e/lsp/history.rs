//! A warrior's versions, and which of them is its baseline.

use corelab_base::{Files, fingerprint};
use serde_json::{Value, json};

use super::desk::{Desk, uri};
use super::each;

const FILES: [(&str, &str); 2] =
    [("corelab.toml", "opponents = ['hill']\n[score]\nrounds = 8"), ("hill/foe.red", ";name Foe\njmp 0")];
const BY_HAND: u8 = 1;
const AUTO_SAVE: u8 = 2;

fn bomber(step: u32) -> String {
    format!(";redcode-nano\n;name Mine\ntop add #{step}, 3\nmov 2, @2\njmp top\ndat 0, 0\n")
}

fn client() -> Value {
    let capabilities = json!({"textDocument": {"synchronization": {"willSave": true}}});
    json!({"capabilities": capabilities, "initializationOptions": {"clientCommands": true}})
}

fn editing(text: &str) -> Desk {
    let mut desk = Desk::for_client(client(), &[FILES[0], FILES[1], ("a.red", text)]);
    desk.open("a.red", text);
    desk
}

/// Gives the score.
fn save(desk: &mut Desk, reason: u8, text: &str) -> String {
    desk.notify("textDocument/willSave", json!({"textDocument": {"uri": uri("a.red")}, "reason": reason}));
    desk.save("a.red", text);
    desk.status("a.red")["score"].as_str().unwrap_or_default().to_owned()
}

fn run(desk: &mut Desk, command: &str, file: &str, options: Value) -> Value {
    desk.ask("workspace/executeCommand", json!({"command": command, "arguments": [uri(file), options]}))
}

fn baseline(desk: &mut Desk, file: &str) -> Value {
    run(desk, "corelab.baselineText", file, Value::Null)
}

fn versions(desk: &mut Desk, field: &str) -> Vec<Value> {
    each(&run(desk, "corelab.history", "a.red", Value::Null), &format!("/{field}"))
}

fn restarted(desk: Desk, file: &str, text: &str) -> Desk {
    let mut desk = Desk::start(client(), desk.files);
    desk.files.insert(format!("/w/{file}"), text);
    desk.open(file, text);
    desk
}

#[test]
fn no_stage_of_a_first_version_is_compared_with_an_earlier_one_however_long_its_author_thinks() {
    for pause in [0, 30] {
        let (mut desk, whole) = (editing(""), ";redcode-nano\ntop mov 0, 1\nspl 0\nadd #12, 3\nmov 2, @2\njmp -2\n");
        for end in (14..whole.len()).filter(|end| whole[*end..].starts_with(['\n', ','])) {
            let score = save(&mut desk, AUTO_SAVE, &whole[..end]);
            assert!(!score.contains('('), "{score} for {:?}", &whole[..end]);
            desk.wait(pause);
        }
        desk.wait(30);
        assert!(desk.status("a.red")["scoreDetail"].as_str().unwrap().contains("This is the baseline"));
        assert!(save(&mut desk, AUTO_SAVE, &whole.replace("top mov 0, 1", "dat 0")).contains("(-"));
    }
}

#[test]
fn a_first_version_that_is_saved_by_hand_is_the_baseline_at_once() {
    let mut desk = editing("");
    save(&mut desk, BY_HAND, &bomber(4));
    assert!(save(&mut desk, AUTO_SAVE, &bomber(4).replace("top add", "dat 0\ntop add")).contains("(-"));
}

#[test]
fn auto_save_keeps_what_stayed_or_scored_best_and_no_half_typed_number() {
    let mut desk = editing(&bomber(40));
    let dud = |number: u32| bomber(40).replace("top add", &format!("dat {number}\ntop add"));
    [1, 12, 123].iter().for_each(|number| drop(save(&mut desk, AUTO_SAVE, &dud(*number))));
    desk.wait(25);
    [bomber(4), dud(5), dud(56)].iter().for_each(|text| drop(save(&mut desk, AUTO_SAVE, text)));
    assert_eq!(versions(&mut desk, "text"), [dud(56), bomber(4), dud(123), bomber(40)]);
    assert_eq!(versions(&mut desk, "news"), ["`dat 56`, and 1 more line", "`top add #4, 3`", "`dat 123`", ""]);
}

#[test]
fn any_version_can_be_the_baseline_or_come_back_and_restoring_loses_nothing() {
    let mut desk = editing(&bomber(4));
    [8, 12].iter().for_each(|step| drop(save(&mut desk, BY_HAND, &bomber(*step))));
    desk.wait(130);
    let scored = versions(&mut desk, "title");
    assert!(scored.len() == 3 && scored.iter().all(|title| title.as_str().unwrap().ends_with(", 2 minutes ago")));
    assert!(scored.iter().all(|title| title.as_str().unwrap().contains(": scored ")), "{scored:?}");

    run(&mut desk, "corelab.setBaseline", "a.red", json!({"version": 2}));
    desk.edit("a.red", "half typed, never saved");
    assert_eq!(run(&mut desk, "corelab.restoreVersion", "a.red", json!({"version": 1})), bomber(4));
    let mut desk = restarted(desk, "a.red", &bomber(4));
    assert_eq!(versions(&mut desk, "text")[0], "half typed, never saved");
    assert_eq!(baseline(&mut desk, "a.red"), bomber(8));
}

#[test]
fn a_long_history_loses_its_oldest_but_not_the_baseline_or_the_best() {
    let mut desk = editing(&bomber(40));
    save(&mut desk, BY_HAND, &bomber(4));
    (0..25).for_each(|number| drop(save(&mut desk, BY_HAND, &format!(";redcode-nano\ndat {number}"))));
    let numbers = versions(&mut desk, "number");
    assert_eq!((numbers.len(), &numbers[17..]), (20, &[json!(10), json!(2), json!(1)][..]));
}

#[test]
fn a_reset_is_kept_with_no_score_at_all() {
    let mut desk = editing(&bomber(4));
    desk.files.insert("/w/corelab.toml", "[score]\non-save = false");
    save(&mut desk, BY_HAND, &bomber(8));
    run(&mut desk, "corelab.setBaseline", "a.red", Value::Null);
    assert_eq!(baseline(&mut restarted(desk, "a.red", &bomber(12)), "a.red"), bomber(8));
}

#[test]
fn another_warrior_at_the_old_path_is_not_measured_against_the_one_that_left() {
    let mut desk = editing(&bomber(4));
    save(&mut desk, BY_HAND, &bomber(8));
    desk.files.insert("/w/b.red", bomber(8));
    desk.notify("workspace/didRenameFiles", json!({"files": [{"oldUri": uri("a.red"), "newUri": uri("b.red")}]}));
    let mut desk = restarted(desk, "a.red", &bomber(12));
    assert_eq!((baseline(&mut desk, "a.red"), versions(&mut desk, "number").len()), (bomber(12).into(), 1));
    assert_eq!(baseline(&mut restarted(desk, "b.red", &bomber(8)), "b.red"), bomber(4));

    // The same, behind the editor's back.
    let (mut desk, other) = (editing(&bomber(4)), ";redcode-nano\n;name Other\nspl 0\nmov 0, 1");
    save(&mut desk, BY_HAND, &bomber(8));
    assert_eq!(baseline(&mut restarted(desk, "a.red", other), "a.red"), other);
}

#[test]
fn two_windows_add_to_one_history() {
    let mut one = editing(&bomber(4));
    let mut other = Desk::start(client(), one.files.clone());
    other.open("a.red", &bomber(4));
    save(&mut one, BY_HAND, &bomber(8));
    save(&mut other, BY_HAND, &bomber(12));
    assert_eq!(versions(&mut other, "text"), [12, 8, 4].map(bomber));
}

#[test]
fn a_released_baseline_carries_over_and_outlasts_the_cache() {
    let files = Desk::with(&FILES).files;
    let name = fingerprint(files.identity("/w/a.red".as_ref()).as_os_str().as_encoded_bytes());
    let released = format!("/.cache/baselines/{name}.json");
    files.insert(&released, json!({"version": 1, "baselines": {"nano": bomber(4), "94": "jmp 0"}}).to_string());
    let desk = Desk::start(client(), files);
    desk.files.remove(&released);
    let mut desk = restarted(desk, "a.red", &bomber(8));
    assert_eq!(baseline(&mut desk, "a.red"), bomber(4));
    desk.edit("a.red", "mov 0, 1");
    assert_eq!(baseline(&mut desk, "a.red"), "jmp 0");
}

#[test]
fn an_editor_with_no_list_restores_through_an_action_on_the_first_line() {
    let mut desk = Desk::for_client(json!({"clientInfo": {"name": "helix"}}), &FILES);
    desk.open("a.red", &bomber(4));
    desk.save("a.red", &bomber(8));
    let mut restoring = |line| {
        let range = super::client::range((line, 0), (line, 0));
        let params = json!({"textDocument": {"uri": uri("a.red")}, "range": range, "context": {"diagnostics": []}});
        let actions = desk.ask("textDocument/codeAction", params).as_array().unwrap().clone();
        actions.into_iter().find(|action| action["title"].as_str().unwrap().starts_with("Restore version 1: scored"))
    };
    assert_eq!(restoring(2), None);
    let action = restoring(0).unwrap();
    desk.ask("workspace/executeCommand", action);
    let edit = desk.heard.iter().find(|message| message["method"] == "workspace/applyEdit").unwrap();
    assert_eq!(edit["params"]["edit"]["changes"][uri("a.red")][0]["newText"], bomber(4));
}

#[test]
fn a_server_that_starts_in_the_middle_of_a_first_line_does_not_take_it_for_the_baseline() {
    let mut desk = Desk::for_client(client(), &FILES);
    let document = json!({"uri": uri("a.red"), "languageId": "", "version": 9, "text": ";redcode-nano\njmp 1"});
    desk.notify("textDocument/didOpen", json!({"textDocument": document}));
    let score = save(&mut desk, AUTO_SAVE, ";redcode-nano\njmp 0");
    assert!(!score.contains('('), "{score}");
}
