//! Searching from an editor, and taking what was found.

use serde_json::{Value, json};

use super::desk::{Desk, uri};
use super::each;

/// It has a slip on line 3.
const BROKEN: &str =
    ";redcode-nano\nstep equ 12\ntop add.a #step, bomb\n    mov bomb, @bomb ; throw\n    jmp top\nbomb dat #0, #0";
const FILES: [(&str, &str); 2] =
    [("corelab.toml", "opponents = ['duck.red']"), ("duck.red", "top nop 0\nnop 0\nnop 0\njmp top")];

fn editing(is_ours: bool, text: &str) -> Desk {
    let literals = json!({"codeAction": {"codeActionLiteralSupport": {}}});
    let client = json!({"capabilities": {"textDocument": literals}, "initializationOptions": {"clientCommands": is_ours, "scoreOnSave": false}});
    let mut desk = Desk::for_client(client, &FILES);
    desk.open("a.red", text);
    desk
}

fn run(desk: &mut Desk, command: &str, options: Value) -> Value {
    desk.ask(
        "workspace/executeCommand",
        json!({"command": format!("corelab.{command}"), "arguments": [uri("a.red"), options]}),
    )
}

fn actions(desk: &mut Desk, line: usize) -> Vec<Value> {
    let range = json!({"start": {"line": line, "character": 0}, "end": {"line": line, "character": 0}});
    let params = json!({"textDocument": {"uri": uri("a.red")}, "range": range, "context": {"diagnostics": []}});
    each(&desk.ask("textDocument/codeAction", params), "/command")
}

fn choose(desk: &mut Desk, line: usize, title: &str) {
    let all = actions(desk, line);
    let chosen = all.iter().find(|command| command["title"].as_str().is_some_and(|it| it.starts_with(title)));
    desk.ask("workspace/executeCommand", chosen.unwrap_or_else(|| panic!("no {title} in {all:?}")).clone());
}

/// Makes the edit that the server asked for last.
fn apply(desk: &mut Desk, text: &str) -> String {
    let request = desk.heard.iter().rfind(|message| message["method"] == "workspace/applyEdit").unwrap();
    let offset = |at: &Value| {
        let lines = text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize);
        lines.map(str::len).sum::<usize>() + at["character"].as_u64().unwrap() as usize
    };
    let mut new = text.to_owned();
    for edit in request["params"]["edit"]["changes"][uri("a.red")].as_array().unwrap().iter().rev() {
        new.replace_range(
            offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
            edit["newText"].as_str().unwrap(),
        );
    }
    desk.edit("a.red", &new);
    answer(desk, true);
    new
}

fn answer(desk: &mut Desk, is_applied: bool) {
    let request = desk.heard.iter().rfind(|message| message["method"] == "workspace/applyEdit").unwrap();
    desk.send(json!({"id": request["id"], "result": {"applied": is_applied}}));
    desk.listen();
}

fn edits(desk: &Desk) -> Value {
    desk.latest("corelab/advice", "a.red")["edits"].clone()
}

#[test]
fn an_editor_with_no_view_gets_a_message_and_then_code_actions() {
    let mut desk = editing(false, BROKEN);
    choose(&mut desk, 4, "Improve this warrior");
    assert!(desk.shown().last().unwrap().starts_with("Found 1 change, for +"), "{:?}", desk.shown());
    choose(&mut desk, 4, "Change `add.a` to `add");
    let mended = apply(&mut desk, BROKEN);
    assert!(!mended.contains("add.a ") && mended.contains("; throw"), "{mended}");
    assert!(!format!("{:?}", actions(&mut desk, 4)).contains("takeChanges"));
}

#[test]
fn a_change_follows_its_line_and_its_figures_grow_old_only_with_the_code() {
    let mut desk = editing(true, BROKEN);
    run(&mut desk, "improve", Value::Null);
    let state = |desk: &Desk| {
        ["/isOld", "/changes/0/standing", "/changes/0/hunks/0/line"]
            .map(|path| edits(desk).pointer(path).unwrap().clone())
    };
    assert_eq!(state(&desk), [json!(false), json!("open"), json!(3)]);
    let commented = BROKEN.replace("step equ", "; a note\nstep   equ");
    desk.edit("a.red", &commented);
    assert_eq!(state(&desk), [json!(false), json!("open"), json!(4)]);
    assert!(edits(&desk)["changes"][0]["title"].as_str().unwrap().ends_with("on line 4"));
    desk.edit("a.red", &commented.replace("#step", "#step+4"));
    assert_eq!(state(&desk)[..2], [json!(true), json!("blocked")]);
    desk.edit("a.red", &commented.replace("nano", "tiny"));
    assert_eq!(state(&desk)[..2], [json!(true), json!("open")]);

    desk.edit("a.red", &commented);
    run(&mut desk, "takeChanges", json!({"change": 0}));
    assert!(apply(&mut desk, &commented).contains("; a note"));
    assert_eq!(state(&desk)[..2], [json!(false), json!("taken")]);
    desk.edit("a.red", &commented);
    assert_eq!(state(&desk)[1], "open", "after an undo");
    desk.close("a.red");
    assert!(edits(&desk).is_null());
}

#[test]
fn a_result_outlasts_closing_and_renaming() {
    let mut desk = editing(true, BROKEN);
    run(&mut desk, "improve", Value::Null);
    let found = edits(&desk);
    desk.close("a.red");
    desk.open("a.red", BROKEN);
    assert_eq!(edits(&desk), found);
    // Editors differ in whether they first open the new name or close the old.
    desk.open("b.red", BROKEN);
    desk.close("a.red");
    assert_eq!(desk.latest("corelab/advice", "b.red")["edits"], found);
    desk.close("b.red");
    desk.open("c.red", BROKEN);
    assert_eq!(desk.latest("corelab/advice", "c.red")["edits"], found);
}

#[test]
fn other_opponents_make_the_figures_old() {
    let changes: [fn(&mut Desk); 3] = [
        |desk| desk.open("duck.red", "mov 0, 1"),
        |desk| desk.open("corelab.toml", ""),
        |desk| drop(run(desk, "report", json!({"opponents": ["duck.red"]}))),
    ];
    for change in changes {
        let mut desk = editing(true, BROKEN);
        run(&mut desk, "improve", Value::Null);
        run(&mut desk, "report", Value::Null);
        desk.save("a.red", BROKEN);
        desk.wait(10);
        assert_eq!(edits(&desk)["isOld"], false);
        change(&mut desk);
        assert_eq!(edits(&desk)["isOld"], true);
    }
}

#[test]
fn a_part_that_a_key_overtook_is_put_in_the_newer_text_and_leaves_other_changes_on_offer() {
    let mut desk = editing(true, BROKEN);
    run(&mut desk, "improve", Value::Null);
    choose(&mut desk, 3, "Add an SPL");
    let typed = BROKEN.replace("step equ", "; a note\nstep equ");
    desk.edit("a.red", &typed);
    answer(&mut desk, false);
    assert!(desk.shown().is_empty());
    let text = apply(&mut desk, &typed);
    assert!(text.contains("; a note\nstep equ") && text.contains("spl"), "{text}");
    assert!(desk.shown()[0].starts_with("Added an SPL before the loop"), "{:?}", desk.shown());
    assert!(edits(&desk)["changes"][0]["title"].as_str().unwrap().contains("`add.a`"));
}

#[test]
fn a_part_is_not_added_where_it_would_give_an_error() {
    let mut desk = editing(true, BROKEN);
    choose(&mut desk, 3, "Add a DJN stream");
    desk.edit("a.red", &BROKEN.replace("step equ", "trail equ 5\nstep equ"));
    answer(&mut desk, false);
    let said = "\"Add a DJN stream\" was not applied, because with your edits it would give an error: ";
    assert!(desk.shown()[0].starts_with(said), "{:?}", desk.shown());
}

#[test]
fn a_stopped_search_leaves_nothing() {
    let mut desk = editing(true, BROKEN);
    let command = |name: &str| json!({"id": name, "method": "workspace/executeCommand", "params": {"command": name, "arguments": [uri("a.red")]}});
    desk.send(command("corelab.improve"));
    desk.listen();
    desk.send(command("corelab.measureLines"));
    desk.listen();
    assert!(desk.heard.last().unwrap()["error"]["message"].as_str().unwrap().contains("under way"));
    assert_eq!(desk.latest("corelab/advice", "a.red")["search"]["detail"], "Improving…");
    desk.send(command("corelab.stopSearch"));
    desk.finish_tasks();
    let advice = desk.latest("corelab/advice", "a.red");
    assert!(advice["search"].is_null() && advice["edits"].is_null() && advice["failure"].is_null(), "{advice}");
}

#[test]
fn a_warrior_with_an_error_is_told_its_line() {
    let mut desk = editing(true, "jmp 0\nmvo 0, 1");
    run(&mut desk, "improve", Value::Null);
    assert_eq!(
        desk.latest("corelab/advice", "a.red")["failure"],
        "The search needs a warrior with no errors, and line 2 has one."
    );
    desk.edit("a.red", "jmp 0");
    assert!(desk.latest("corelab/advice", "a.red")["failure"].is_null());
}

#[test]
fn the_worth_of_each_line_stands_beside_it_until_the_code_changes() {
    let sound = BROKEN.replace("add.a ", "add ");
    let mut desk = editing(false, &sound);
    let hints = |desk: &mut Desk| {
        let range = json!({"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}});
        let all = each(
            &desk.ask("textDocument/inlayHint", json!({"textDocument": {"uri": uri("a.red")}, "range": range})),
            "/label",
        );
        Vec::from_iter(all.into_iter().filter(|label| label.as_str().unwrap().contains("worth")))
    };
    choose(&mut desk, 0, "Show what each line is worth");
    insta::assert_snapshot!(json!(hints(&mut desk)));
    desk.edit("a.red", &sound.replace("; throw", "\n; a note"));
    assert_eq!(hints(&mut desk).len(), 4);
    desk.edit("a.red", &sound.replace("12", "16"));
    assert_eq!(hints(&mut desk).len(), 0);
}

#[test]
fn a_part_is_offered_where_it_belongs_and_goes_into_the_text() {
    let sound = BROKEN.replace("add.a ", "add ");
    let mut desk = editing(false, &sound);
    let parts = |desk: &mut Desk, line| {
        Vec::from_iter(
            actions(desk, line)
                .iter()
                .filter_map(|command| command["arguments"][1]["part"][0].as_str().map(str::to_owned)),
        )
    };
    assert_eq!(parts(&mut desk, 3), ["spl", "stream", "gate"], "nano has no room for the others");
    assert!(parts(&mut desk, 1).is_empty() && parts(&mut desk, 5).is_empty());
    choose(&mut desk, 3, "Add a DJN stream");
    assert!(apply(&mut desk, &sound).contains("djn.f top, <trail"));
    assert_eq!(desk.codes("a.red"), Vec::<Value>::new());
}
