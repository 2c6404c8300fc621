//! The round, the moment and the lines stay the user's, whatever happens to the files.

use serde_json::{Value, json};

use super::client::Client;
use super::{BOMBER, IDLER};

const FILES: [(&str, &str); 2] = [("a.red", BOMBER), ("b.red", IDLER)];

fn view(client: &mut Client) -> Value {
    client.ask("corelab/view", json!({}))
}

fn in_vs_code(files: &[(&str, &str)]) -> Client {
    let mut client = Client::spawn(files);
    client.ask("initialize", json!({"adapterID": "corelab", "clientID": "vscode", "takesOverBreakpoints": true}));
    client.launch(files, json!({"stopOnEntry": true}));
    client.go("configurationDone");
    client
}

fn auto_save(client: &mut Client, text: &str) -> String {
    client.sandbox.write("a.red", text);
    let report = client.ask("corelab/reload", json!({"keepFocus": true}))["text"].as_str().unwrap().to_owned();
    client.stopped();
    report
}

#[test]
fn a_half_typed_text_neither_moves_the_debugger_for_good_nor_becomes_the_one_to_compare_with() {
    let mut client = Client::at_entry(&FILES, json!({"seed": 4001}));
    client.console("goto 300");
    client.stopped();
    let title = view(&mut client)["title"].clone();
    assert!(auto_save(&mut client, &BOMBER.replace("jmp top", "jmp 9")).contains("now loses at cycle 4;"));
    assert_eq!(client.console("cycle"), "4");
    auto_save(&mut client, &format!(";redcode-nano\n{BOMBER}"));
    let report = auto_save(&mut client, &BOMBER.replace("#4", "#8"));
    assert!(report.contains("runs ADD.AB #8, $3 in place of ADD.AB #4, $3") && !report.contains("lost"), "{report}");
    assert_eq!((client.console("cycle"), view(&mut client)["title"].clone()), ("300".into(), title));

    client.go("next");
    assert!(auto_save(&mut client, &BOMBER.replace("#4", "#12")).contains("in place of ADD.AB #8"));
    assert_eq!(client.console("cycle"), "301");
}

#[test]
fn what_a_run_settled_gives_its_round_to_a_later_session_unless_it_no_longer_suits() {
    let first = view(&mut Client::at_entry(&FILES, json!({})));
    let again = |text: &str, mut fields: Value| {
        fields["settled"] = json!({"seed": fields["settled"]["seed"]});
        view(&mut Client::at_entry(&[("a.red", text), FILES[1]], fields))["title"].clone()
    };
    let edited = BOMBER.replace("#4", "#8");
    assert_ne!(again(&edited, json!({})), first["title"]);
    assert_eq!(again(&edited, json!({"settled": first["settled"]})), first["title"]);
    assert_eq!(again(BOMBER, json!({"settled": {"seed": 1}})), first["title"]);
}

#[test]
fn a_cell_and_the_disassembly_lead_to_the_lines_as_they_are_now() {
    let mut client = Client::at_entry(&FILES[..1], json!({}));
    let sources = json!({"a.red": format!("; one\n; two\n{BOMBER}")});
    assert_eq!(client.ask("corelab/cell", json!({"address": 1, "sources": sources}))["source"]["line"], 5);
    let rows = client.ask("disassemble", json!({"memoryReference": "1", "instructionCount": 1}));
    assert_eq!(rows["instructions"][0]["line"], 5);
    client.console("break 5");
    client.go("continue");
    assert_eq!(client.console("core[pc]"), "MOV.I $2, @2");
}

#[test]
fn a_renamed_warrior_goes_on_being_reloaded_and_restarted() {
    let mut client = Client::at_entry(&FILES, json!({}));
    let (from, to) = (client.sandbox.path("a.red"), client.sandbox.path("c.red"));
    client.set_breakpoints("a.red", json!([{"line": 3}]));
    std::fs::rename(&from, &to).unwrap();
    let reloaded = client.ask("corelab/reload", json!({"moved": [{"from": from, "to": to}]}));
    client.stopped();
    assert!(!format!("{reloaded}{}", client.console("breaks")).contains("a.red:3"), "{reloaded}");
    assert_eq!(client.ask("corelab/uses", json!({"path": to}))["isUsed"], true);
    client.sandbox.write("c.red", BOMBER.replace("#4", "#8"));
    client.ask("restart", json!({"arguments": {"program": "a.red", "opponents": ["b.red"], "stopOnEntry": true}}));
    client.stopped();
    assert_eq!([client.place(), client.console("core[0].a")], ["c.red:2", "8"]);
}

#[test]
fn vs_code_is_told_to_forget_a_stop_only_when_it_would_still_show() {
    let mut client = in_vs_code(&[("a.red", "nop 0\nnop 0\nnop 0\ndat 0")]);
    let motions = ["next", "next", "continue", "stepBack", "stepBack"].map(|request| {
        client.go(request);
        client.drain("continued").len()
    });
    assert_eq!(motions, [1, 0, 0, 1, 0]);
    let ended = ["nop 1\nnop 0\nnop 0\ndat 0", "; moved\nnop 1\nnop 0\nnop 0\ndat 0"].map(|text| {
        auto_save(&mut client, text);
        client.drain("thread").len()
    });
    assert_eq!(ended, [0, 1]);
}

#[test]
fn a_client_with_a_list_gets_what_the_console_and_the_view_set() {
    let mut client = in_vs_code(&FILES);
    for line in ["break 3 if cycle > 9", "break top", "break core[2] hit 2", "watch read 7998..1", "watch bomb"] {
        client.console(line);
    }
    client.ask("corelab/watch", json!({"address": 7, "access": "write"}));
    let added = Vec::from_iter(client.drain("corelab/breakpoints").iter().map(|event| event["added"][0].clone()));
    assert_eq!((&added[0]["source"]["line"], &added[0]["condition"]), (&json!(3), &json!("cycle > 9")));
    let names = Vec::from_iter(added[1..].iter().map(|added| added["name"].clone()));
    assert_eq!(names, ["top", "core[2]", "watch read 7998..8001", "watch bomb", "watch core[7]"]);

    let before = (client.console("breaks"), view(&mut client)["watched"].clone());
    client.set_breakpoints("a.red", json!([{"line": 3, "condition": "cycle > 9"}]));
    client.ask("setFunctionBreakpoints", json!({"breakpoints": added[1..]}));
    assert_eq!(client.console("breaks"), before.0);
    // Switched off, and on again.
    client.ask("setFunctionBreakpoints", json!({"breakpoints": []}));
    assert_eq!(view(&mut client)["watched"], json!([]));
    client.ask("setFunctionBreakpoints", json!({"breakpoints": added[1..]}));
    assert_eq!((client.console("breaks"), view(&mut client)["watched"].clone()), before);

    client.console("delete 1");
    assert_eq!(client.drain("breakpoint"), [json!({"reason": "removed", "breakpoint": {"id": 1, "verified": false}})]);
    assert!(client.console_error("catch process").ends_with("tick \"Any process dies\" in it"));
}

#[test]
fn every_round_that_a_score_offers_opens_at_a_moment_that_it_explains() {
    for text in [BOMBER, "top add #12, 3\nmov 2, @2\njmp top\n", "spl 0\nmov 0, 1", "nop 0"] {
        let mut client = Client::initialized(&[("a.red", &format!(";redcode-nano\n{text}"))]);
        let report = client.sandbox.run(&["bench", "a.red", "--json", "--rounds", "6"]).exits(0).json();
        let mut launches = vec![json!({"program": "a.red", "round": "lost", "rounds": 6})];
        collect_launches(&report, &mut launches);
        assert!(launches.len() > 5, "{report}");
        client.ask("configurationDone", json!({}));
        for launch in launches {
            client.ask("launch", launch.clone());
            let said = client.stopped()["text"].as_str().unwrap_or_default().to_owned();
            assert!(said.contains("cycle"), "{launch} of {text:?} says {said:?}");
            if launch["stopAtCause"] == true {
                let step = view(&mut client)["step"].clone();
                let at_once = client.ask("corelab/why", json!({"threadId": 1}));
                assert_eq!(view(&mut client)["step"], step, "{launch}: {at_once}");
                client.console("goto end");
                client.stopped();
                let from_the_end = client.ask("corelab/why", json!({"threadId": 1}));
                assert_eq!(at_once, from_the_end);
                let story = &from_the_end["story"];
                let is_in_story = story.as_array().unwrap().iter().any(|point| point["step"] == step);
                assert!(is_in_story || view(&mut client)["step"] == step, "{launch}: {step} is not in {story}");
            }
            client.ask("terminate", json!({}));
            client.drain("threads");
            client.events.clear();
        }
    }
}

fn collect_launches(value: &Value, found: &mut Vec<Value>) {
    match value {
        Value::Object(fields) if fields.contains_key("program") && !found.contains(value) => found.push(value.clone()),
        Value::Object(fields) => fields.values().for_each(|field| collect_launches(field, found)),
        Value::Array(items) => items.iter().for_each(|item| collect_launches(item, found)),
        _ => {}
    }
}
