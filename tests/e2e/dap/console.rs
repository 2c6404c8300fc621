use serde_json::json;

use super::BOMBER;
use super::client::Client;

/// What a user sees: each line, its reply, and the stop that it leads to.
fn transcript(client: &mut Client, lines: &[&str]) -> String {
    let mut text = String::new();
    for line in lines {
        let response = client.response("evaluate", json!({"expression": line, "context": "repl"}));
        let reply = response["body"]["result"]
            .as_str()
            .map_or_else(|| format!("error: {}", response["message"].as_str().unwrap()), Into::into);
        text += &format!("> {line}\n{reply}\n");
        if !client.drain("continued").is_empty() {
            text += &format!("({}, {})\n", client.stopped()["reason"].as_str().unwrap(), client.place());
        }
    }
    text
}

#[test]
fn every_command_answers_and_says_what_is_wrong() {
    let mut client = Client::at_entry(&[("a.red", BOMBER)], json!({"cycles": 100}));
    let lines = [
        "help",
        "help goto",
        "help nothing",
        "break 3 if core[bomb].b == 12",
        "watch read bomb hit 9",
        "break top log at {cycle}",
        "break nowhere",
        "break 3 if",
        "break other.red:1",
        "breaks",
        "forward 50",
        "who bomb",
        "who 7",
        "who 100",
        "list",
        "show labels",
        "show",
        "back 2",
        "back 0",
        "forward 50",
        "reverse",
        "delete 2",
        "delete 2",
        "delete",
        "breaks",
        "catch process",
        "catch death off",
        "catch all",
        "goto step 4",
        "goto cycle 5",
        "goto -1",
        "goto end",
        "forward",
        "set core[bomb].a = 7",
        "bakc",
    ];
    insta::assert_snapshot!(transcript(&mut client, &lines));
}

#[test]
fn a_label_hides_the_command_of_the_same_name() {
    let mut client = Client::at_entry(&[("a.red", "nop 0\nback jmp -1")], json!({}));
    client.go("next");
    assert_eq!(client.console("back"), "1");
    assert_eq!(client.console(":back"), "a is at cycle 0, on a.red:1.");
}

#[test]
fn commands_and_names_are_completed() {
    let mut client = Client::at_entry(&[("a.red", BOMBER)], json!({}));
    for (text, expected) in [
        ("b", &["back", "break", "breaks", "bomb"] as &[_]),
        ("who core[bo", &["bomb"]),
        ("catch o", &["overwrite"]),
        ("break ", &["top", "bomb"]),
    ] {
        let targets = client.ask("completions", json!({"text": text, "column": text.len() + 1}))["targets"].clone();
        assert_eq!(
            targets.as_array().unwrap().iter().map(|target| target["label"].as_str().unwrap()).collect::<Vec<_>>(),
            expected
        );
    }
}
