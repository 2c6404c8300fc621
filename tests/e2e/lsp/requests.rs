//! The operations that the server carries, and its word on when a report is old.

use serde_json::{Value, json};

use super::desk::{Desk, uri};
use super::each;

const STONE: &str = ";redcode-nano\ntop mov 2, <2\njmp top\ndat 0, -3\n";
const CLAIMING: &str = ";redcode-nano\njmp 0\n;expect scores >= 0 against rival.red\n";

fn report(desk: &mut Desk, options: Value) -> Value {
    desk.ask("workspace/executeCommand", json!({"command": "corelab.report", "arguments": [uri("a.red"), options]}))
}

/// The ids of the reports that it has called old.
fn old_reports(desk: &Desk) -> Vec<Value> {
    let notices = desk.heard.iter().filter(|message| message["method"] == "corelab/reportIsOld");
    notices.map(|notice| notice["params"]["id"].clone()).collect()
}

fn with_report() -> Desk {
    let config = "opponents = ['foes']\n[score]\nrounds = 4";
    let mut desk =
        Desk::with(&[("a.red", CLAIMING), ("foes/b.red", STONE), ("rival.red", STONE), ("corelab.toml", config)]);
    desk.open("a.red", STONE);
    desk.save("a.red", CLAIMING);
    report(&mut desk, json!({"id": 7}));
    desk
}

#[test]
fn a_report_grows_old_once_with_each_thing_that_it_rests_on() {
    let changes: [fn(&mut Desk); 9] = [
        |desk| desk.edit("a.red", STONE),
        |desk| desk.files.insert("/w/foes/b.red", "jmp 0"),
        |desk| desk.files.insert("/w/foes/listing.rc", "jmp 0"),
        |desk| desk.files.remove("/w/foes/b.red"),
        |desk| desk.files.insert("/w/rival.red", "jmp 0"),
        |desk| desk.open("foes/b.red", "jmp 0"),
        |desk| desk.files.remove("/w/corelab.toml"),
        |desk| {
            drop(desk.ask(
                "workspace/executeCommand",
                json!({"command": "corelab.setBaseline", "arguments": [uri("a.red")]}),
            ))
        },
        |desk| {
            desk.close("a.red");
            desk.wait(2);
            assert!(old_reports(desk).is_empty());
            desk.files.insert("/w/a.red", STONE);
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut desk = with_report();
        change(&mut desk);
        desk.wait(3);
        assert_eq!(old_reports(&desk), [7], "change {index}");
    }
}

#[test]
fn a_report_outlasts_what_it_does_not_rest_on() {
    let mut desk = with_report();
    desk.save("a.red", CLAIMING);
    desk.open("foes/b.red", STONE);
    desk.open("other.red", "jmp 0");
    desk.files.insert("/w/foes/notes.txt", "");
    desk.wait(3);
    assert!(old_reports(&desk).is_empty());
}

#[test]
fn a_report_takes_its_opponents_from_the_request() {
    let mut desk = with_report();
    let files = each(&report(&mut desk, json!({"opponents": ["/w/rival.red"]}))["bench"]["opponents"], "/file");
    assert!(matches!(&files[..], [only] if only.as_str().unwrap().ends_with("rival.red")), "{files:?}");
}

#[test]
fn a_refused_report_names_the_line_at_fault() {
    let mut desk = with_report();
    desk.edit("a.red", "jmp 0\nmvo 0, 1");
    let params = json!({"command": "corelab.report", "arguments": [uri("a.red")]});
    desk.send(json!({"id": 1, "method": "workspace/executeCommand", "params": params}));
    desk.finish_tasks();
    let error = &desk.heard.iter().rfind(|message| message.get("error").is_some()).unwrap()["error"];
    assert_eq!(error["data"]["line"], 2);
    assert!(error["data"]["message"].as_str().unwrap().contains("did you mean `mov`"), "{error}");
}

#[test]
fn a_hill_is_set_by_edits_to_whole_lines() {
    let mut desk = Desk::with(&[]);
    let mut set = |text: &str| {
        desk.open("a.red", text);
        desk.ask("corelab/setHill", json!({"uri": uri("a.red"), "hill": "TINY"}))
    };
    let edit = |line, old, new| json!([{"line": line, "old": old, "new": new}]);
    assert_eq!(set("jmp 0\r\n"), json!({"edits": edit(1, "", ";redcode-tiny\r\n"), "assert": null}));
    assert_eq!(set("é\n ;redcode verbose\njmp 0")["edits"], edit(2, " ;redcode", " ;redcode-tiny"));
    assert_eq!(set(";redcode-tiny\njmp 0")["edits"], json!([]));
    let change = set(";assert CORESIZE == 8000\njmp 0");
    let both = ";redcode-tiny\n;assert CORESIZE == 8000 || CORESIZE == 800";
    assert_eq!(change["assert"]["edits"], edit(1, ";assert CORESIZE == 8000", both));
}

/// The text once the hill is chosen, with any change to its asserts.
fn on_hill(desk: &mut Desk, text: &str, hill: &str) -> String {
    desk.edit("a.red", text);
    let change = desk.ask("corelab/setHill", json!({"uri": uri("a.red"), "hill": hill}));
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    for edit in change["assert"]["edits"].as_array().or(change["edits"].as_array()).unwrap() {
        let line = &mut lines[edit["line"].as_u64().unwrap() as usize - 1];
        *line = edit["new"].as_str().unwrap().to_owned() + line.strip_prefix(edit["old"].as_str().unwrap()).unwrap();
    }
    desk.edit("a.red", &lines.join("\n"));
    assert_eq!(desk.status("a.red")["target"], hill, "{lines:?}");
    assert!(!desk.codes("a.red").iter().any(|code| code == "assert-failed" || code == "hill-mismatch"), "{lines:?}");
    lines.join("\n")
}

#[test]
fn choosing_any_hill_keeps_the_authors_condition_and_the_way_back() {
    let mut desk = Desk::with(&[]);
    desk.open("a.red", "");
    let conditions = [
        "CORESIZE == 8000 && MAXLENGTH >= 100",
        "CORESIZE % 4 == 0 && MAXLENGTH >= 50",
        "(CORESIZE==8000) || (CORESIZE==8192)",
        "CORESIZE - 1 * 8000 == 0",
        "!(MAXPROCESSES < 64) && MAXCYCLES > 10000",
        "step == 2000",
    ];
    for condition in conditions {
        let written = format!(";redcode-94\nstep equ CORESIZE/4\n;assert {condition} ; mine\n;assert 1\njmp step");
        let mut text = written.clone();
        for hill in ["tiny", "nano", "94x", "lp", "94"] {
            text = on_hill(&mut desk, &text, hill);
            assert!(text.contains(condition) && text.contains(" ; mine"), "{text}");
        }
        assert_eq!(on_hill(&mut desk, &written, "94"), written);
    }
    let tiny = on_hill(&mut desk, &format!(";assert {}\njmp 0", conditions[0]), "tiny");
    assert_eq!(
        tiny.lines().nth(1).unwrap(),
        ";assert (CORESIZE == 8000 && MAXLENGTH >= 100) || (CORESIZE == 800 && MAXLENGTH == 20)"
    );
}

#[test]
fn a_request_can_be_cancelled_and_needs_a_document_only_if_it_is_about_one() {
    let mut desk = with_report();
    assert!(desk.ask("corelab/levels", json!({}))["levels"][0]["starter"].is_string());
    desk.send(json!({"id": 1, "method": "corelab/tests", "params": {"uri": uri("a.red"), "run": true}}));
    let task = desk.connection.take_output().tasks[0].id;
    desk.send(json!({"method": "$/cancelRequest", "params": {"id": 1}}));
    desk.send(json!({"id": 2, "method": "corelab/hills", "params": {"uri": uri("closed.red")}}));
    let output = desk.connection.take_output();
    assert_eq!(
        (each(&output.messages.into(), "/error/code"), output.cancelled),
        (vec![json!(-32800), json!(-32602)], vec![task])
    );
}

#[test]
fn a_baseline_outlives_a_server_that_stops_before_its_score_or_report_is_made() {
    let about =
        json!({"textDocument": {"uri": uri("a.red")}, "command": "corelab.report", "arguments": [uri("a.red")]});
    for mut message in
        [json!({"method": "textDocument/didSave"}), json!({"id": 1, "method": "workspace/executeCommand"})]
    {
        let mut desk = Desk::with(&[("a.red", STONE)]);
        desk.open("a.red", STONE);
        desk.edit("a.red", CLAIMING);
        message["params"] = about.clone();
        desk.send(message);
        let mut next = Desk::start(json!({}), desk.files.clone());
        next.open("a.red", CLAIMING);
        assert_eq!(
            next.ask(
                "workspace/executeCommand",
                json!({"command": "corelab.baselineText", "arguments": [uri("a.red")]})
            ),
            STONE
        );
    }
}

#[test]
fn a_report_has_a_title_with_no_name_and_with_no_file() {
    let mut desk = with_report();
    assert_eq!(report(&mut desk, Value::Null)["title"], "a");
    let document = json!({"uri": "untitled:1", "languageId": "redcode", "version": 0, "text": STONE});
    desk.notify("textDocument/didOpen", json!({"textDocument": document}));
    let untitled =
        desk.ask("workspace/executeCommand", json!({"command": "corelab.report", "arguments": ["untitled:1"]}));
    assert_eq!(untitled["title"], "Unknown");
}
