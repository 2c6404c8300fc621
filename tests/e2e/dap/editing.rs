//! Changing the source in the middle of a session.

use serde_json::{Value, json};

use super::client::Client;
use super::{BOMBER, IDLER};

const FILES: [(&str, &str); 2] = [("a.red", BOMBER), ("b.red", IDLER)];

fn title(client: &mut Client) -> Value {
    client.ask("corelab/view", json!({}))["title"].clone()
}

#[test]
fn a_restart_keeps_the_seed_and_round_unless_the_fields_change() {
    let mut client = Client::at_entry(&FILES, json!({"round": 3}));
    let first = title(&mut client);
    client.sandbox.write("a.red", BOMBER.replace("#4", "#8"));
    client.go("restart");
    assert_eq!(
        (title(&mut client), client.console("core[0].a"), client.drain("continued").len()),
        (first, "8".into(), 1)
    );
    client.ask(
        "restart",
        json!({"arguments": {"program": "a.red", "opponents": ["b.red"], "seed": 500, "stopOnEntry": true}}),
    );
    assert!(title(&mut client).as_str().unwrap().ends_with("round 1 of seed 500"));
}

#[test]
fn in_vs_code_a_failed_restart_leaves_the_session_usable() {
    let mut client = Client::spawn(&FILES);
    client.ask("initialize", json!({"adapterID": "corelab", "clientID": "vscode"}));
    client.launch(&FILES, json!({"stopOnEntry": true}));
    client.go("configurationDone");
    client.sandbox.write("a.red", BOMBER.replace("jmp", "xjmp.b"));
    client.go("restart");
    assert!(client.output().contains("a.red:4:"));
    client.go("next");
    assert_eq!(client.place(), "a.red:3");
}

#[test]
fn only_vs_code_hears_of_a_short_steps_stop_before_the_response() {
    for (editor, stops_first) in [("vscode", true), ("neovim", false)] {
        let mut client = Client::spawn(&FILES);
        client.ask("initialize", json!({"adapterID": "corelab", "clientID": editor}));
        client.launch(&FILES, json!({"stopOnEntry": true}));
        client.go("configurationDone");
        client.go("next");
        for step in ["next", "stepIn", "stepBack"] {
            client.ask(step, json!({"threadId": 1}));
            let has_stopped = client.events.iter().any(|event| event["event"] == "stopped");
            assert_eq!(has_stopped, stops_first, "{step} in {editor}");
            client.stopped();
        }
    }
}

#[test]
fn a_breakpoint_stays_on_its_instruction_whichever_of_save_and_reload_comes_first() {
    for reloads_first in [false, true] {
        let mut client = Client::at_entry(&[("a.red", &format!(";1\n;2\n{BOMBER}"))], json!({}));
        client.set_breakpoints("a.red", json!([{"line": 5}]));
        client.console("break 6");
        client.sandbox.write("a.red", BOMBER);
        if reloads_first {
            client.console("reload");
            client.stopped();
            assert_eq!(client.drain("breakpoint")[0]["breakpoint"]["line"], 3);
        }
        assert_eq!(client.set_breakpoints("a.red", json!([{"line": 3}]))[0]["line"], 3);
        for (place, instruction) in [("a.red:3", "MOV.I $2, @2"), ("a.red:4", "JMP.B $-2, $0")] {
            client.go("continue");
            assert_eq!([client.place(), client.console("core[pc]")], [place, instruction]);
        }
    }
}

#[test]
fn a_breakpoint_on_a_new_line_waits_for_the_reload() {
    let mut client = Client::at_entry(&FILES[..1], json!({}));
    let typed = BOMBER.replace("      jmp", "      nop 0\n      jmp");
    let (source, sources) = (json!({"path": client.sandbox.path("a.red")}), json!({"a.red": typed}));
    let set = client.ask("setBreakpoints", json!({"source": source, "breakpoints": [{"line": 4}], "sources": sources}));
    assert_eq!(
        set["breakpoints"][0]["message"],
        "this line was added after the run began; type `reload` to run the new code"
    );
    client.ask("corelab/reload", json!({"keepFocus": true}));
    assert_eq!(client.stopped()["preserveFocusHint"], true);
    client.go("continue");
    assert_eq!(client.console("core[pc]"), "NOP.F $0, $0");
}

#[test]
fn a_reload_returns_to_the_cycle_keeps_watches_and_compares_the_runs() {
    let mut client = Client::at_entry(&FILES, json!({"seed": 4001}));
    client.console("watch bomb");
    client.console("goto 30");
    client.stopped();
    client.sandbox.write("a.red", BOMBER.replace("top   add #4", "      nop 0\ntop   add #5"));
    insta::assert_snapshot!(client.console("reload"));
    client.stopped();
    assert_eq!(client.console("cycle"), "30");
    assert!(client.go("continue")["text"].as_str().unwrap().starts_with("core[4] was written"));
    client.sandbox.write("a.red", "xjmp 0");
    assert!(client.console_error("reload").starts_with("cannot reload, so the old run goes on"));
    assert_eq!(client.console("cycle"), "32");
}

#[test]
fn a_dunk_reload_keeps_the_task_that_was_failing() {
    let tasks = ";task G1=4 G2=7 R1=2 R2=1 BB=4\n;task G1=0 G2=7 R1=2 R2=1 BB=7\n";
    let mut client = Client::at_entry(&[("a.dunk", &format!("{tasks}IC\nIC"))], json!({"task": "failing"}));
    let first = title(&mut client);
    client.sandbox.write("a.dunk", format!("{tasks}IC\nPS"));
    insta::assert_snapshot!(format!("{first}\n{}", client.console("reload")));
    assert_eq!(title(&mut client), first);
}

#[test]
fn a_step_at_the_end_keeps_the_session() {
    let mut client = Client::at_entry(&[("a.red", "dat 0")], json!({}));
    assert_eq!([client.go("next")["reason"].clone(), client.go("next")["reason"].clone()], ["exception", "end"]);
    client.go("stepBack");
    assert_eq!(client.console("cycle"), "0");
}

#[test]
fn watchpoints_from_the_view_and_from_the_client_know_each_other() {
    let mut client = Client::at_entry(&FILES[..1], json!({}));
    let watched = |client: &mut Client| client.ask("corelab/view", json!({}))["watched"].clone();
    let id = client.ask("dataBreakpointInfo", json!({"name": "core[3]"}))["dataId"].clone();
    client.ask("corelab/watch", json!({"address": 3, "access": "read"}));
    client.ask("corelab/watch", json!({"address": 9, "access": "read"}));
    client.ask("setDataBreakpoints", json!({"breakpoints": [{"dataId": id}]}));
    assert_eq!(watched(&mut client), json!([9, 3]));
    client.ask("corelab/watch", json!({"address": 3, "access": "none"}));
    assert_eq!((watched(&mut client), client.drain("breakpoint")[0]["reason"].clone()), (json!([9]), json!("removed")));
    client.ask("setDataBreakpoints", json!({"breakpoints": []}));
    assert_eq!(watched(&mut client), json!([9]));
}

#[test]
fn a_reload_names_the_breakpoints_that_it_lost_and_a_new_hill() {
    let mut client = Client::at_entry(&FILES[..1], json!({}));
    client.console("break top");
    client.sandbox.write("a.red", format!(";redcode-tiny\n{}", BOMBER.replace("top", "lap")));
    insta::assert_snapshot!(client.console("reload"));
}

#[test]
fn it_says_which_files_a_run_uses() {
    let level = ";task G1=0 G2=4 R1=1 R2=6 BB=0\n";
    let files = [("a.dunk", ";level one.dunk\nPS\n"), ("one.dunk", level), ("two.dunk", "nonsense")];
    let mut client = Client::at_entry(&files, json!({}));
    let used = |client: &mut Client| {
        ["a.dunk", "one.dunk", "two.dunk", "corelab.toml", "below/corelab.toml"]
            .map(|name| client.ask("corelab/uses", json!({"path": client.sandbox.path(name)}))["isUsed"] == true)
    };
    assert_eq!(used(&mut client), [true, true, false, true, false]);
    // Mending the new level must lead to another reload.
    client.sandbox.write("a.dunk", ";level two.dunk\nPS\n");
    client.refusal("corelab/reload", json!({}));
    assert_eq!(used(&mut client), [true, true, true, true, false]);
}
