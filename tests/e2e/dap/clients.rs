//! What particular clients need.

use serde_json::{Value, json};

use super::client::Client;
use super::{BOMBER, IDLER};

fn helix(text: &str) -> Client {
    let files = [("a.red", text)];
    let mut client = Client::spawn(&files);
    client.ask("initialize", json!({"clientID": "hx", "adapterID": "corelab"}));
    client.launch(&files, json!({"stopOnEntry": true, "hill": 94, "cycles": 500}));
    assert_eq!(client.response("configurationDone", Value::Null).get("body"), None);
    client
}

#[test]
fn helix_gets_its_first_stop_twice_and_is_never_told_that_the_session_is_over() {
    let mut client = helix(BOMBER);
    assert_eq!(client.drain("stopped").len(), 2);
    assert_eq!(client.response("next", json!({"threadId": 1})).get("body"), None);
    assert_eq!(client.drain("stopped").len(), 1);
    for _ in 0..2 {
        assert_eq!(client.go("continue")["description"], "Bomber is still alive after 500 cycles.");
    }
    assert_eq!(client.response("terminate", Value::Null).get("body"), None);
    assert!(client.drain("terminated").is_empty());
    assert_eq!(client.ask("stackTrace", json!({"threadId": 1}))["stackFrames"], json!([]));
}

#[test]
fn helix_gets_one_line_of_text_and_short_scopes() {
    let mut client = helix("spl 0\njmp -1");
    client.ask("evaluate", json!({"expression": "goto 400"}));
    assert_eq!(client.drain("continued").len(), 1);
    assert_eq!(client.variables("Processes", json!({})).len(), 8);
    assert!(!client.console("help").contains('\n') && !client.output().contains('\n'));
}

#[test]
fn a_client_may_configure_before_it_launches_and_count_lines_from_0() {
    let mut client = Client::spawn(&[("a.red", BOMBER)]);
    client.ask("initialize", json!({"linesStartAt1": false, "columnsStartAt1": false}));
    client.event("initialized");
    let set = client.set_breakpoints("a.red", json!([{"line": 2}]));
    assert_eq!((&set[0]["verified"], &set[0]["line"]), (&json!(true), &json!(2)));
    assert_eq!(client.set_breakpoints("unsaved.red", json!([{"line": 2}]))[0]["reason"], "pending");
    client.ask("configurationDone", json!({}));
    client.ask("launch", json!({"program": "a.red"}));
    assert_eq!(client.event("breakpoint")["breakpoint"]["verified"], true);
    client.stopped();
    let frame = client.frames().remove(0);
    assert_eq!((&frame["line"], &frame["column"], &frame["name"]), (&json!(2), &json!(6), &json!("MOV.I $2, @2")));
}

#[test]
fn a_client_may_speak_in_uris_and_write_numbers_as_strings() {
    let mut client = Client::spawn(&[("my wärrior.red", BOMBER), ("b.red", IDLER)]);
    let folder = ls_types::Uri::from_file_path(client.sandbox.path("")).unwrap();
    let uri = |name| format!("{}/{name}", folder.as_str().trim_end_matches('/').replace("%3A", ":"));
    let program = uri("my%20w%C3%A4rrior.red");
    client.ask("initialize", json!({"pathFormat": "uri"}));
    client.ask("launch", json!({"program": program, "opponents": [uri("b.red")], "seed": 4000.0}));
    let set = client.ask("setBreakpoints", json!({"source": {"path": program}, "breakpoints": [{"line": "3"}]}));
    assert_eq!(set["breakpoints"][0]["source"]["path"], program);
    client.go("configurationDone");
    let frame = client.ask("stackTrace", json!({"threadId": "1"}))["stackFrames"][0].clone();
    assert_eq!((&frame["source"]["path"], &frame["line"]), (&json!(program), &json!(3)));
    assert_eq!(client.ask("evaluate", json!({"expression": "12", "frameId": frame["id"].to_string()}))["result"], "12");
}

#[test]
fn helix_hears_in_a_few_words_why_the_old_run_goes_on() {
    let mut client = helix(BOMBER);
    client.sandbox.write("a.red", "jmp nowhere");
    let reply = client.console("reload");
    assert!(
        reply.starts_with("cannot reload, so the old run goes on: a.red:1") && reply.contains("nowhere"),
        "{reply}"
    );
    client.output();
    client.response("restart", Value::Null);
    assert_eq!(client.output(), reply.replace("cannot reload", "Cannot restart"));
}

#[test]
fn helix_gets_a_value_before_its_note_and_a_trace_after_its_stop() {
    let mut client = helix("mov top, top+100\njmp top+100\ntop jmp 0, 5");
    client.output();
    let trace = client.console("trace 2");
    assert!(trace.contains("MOV.I") && client.output().contains("MOV.I"));
    assert!(client.console("core[top].b").contains(") 5 | Note: "));
    assert_eq!(client.output(), "");
}

#[test]
fn helix_finds_a_long_answer_among_its_variables_until_the_next_command() {
    let mut client = helix("top add #1, 3\nmov 2, @2\njmp top");
    for (command, last_line) in [("list 0..11", "11           DAT.F $0, $0"), ("trace 3", "JMP.B $-2, $0")] {
        assert!(client.console(command).starts_with("(All: Space G v) "));
        let lines = client.variables("Answer", json!({}));
        assert!(lines.len() >= 3 && lines.last().unwrap().contains(last_line), "{lines:?}");
    }
    assert_eq!(client.console("cycle"), "3");
    assert_ne!(client.ask("scopes", json!({"frameId": 1000}))["scopes"][0]["name"], "Answer");
}
