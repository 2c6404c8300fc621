//! How the terms in a hover lead to the glossary.

use serde_json::{Value, json};

use super::at;
use super::client::Client;
use crate::support::Sandbox;

/// Its labels and comments are terms too.
const WARRIOR: &str = "mov bomb, @gate ; a stone\njmp -1\nbomb dat 0\ngate dat 0, 9\n";

fn client_with(sandbox: &Sandbox, options: Value) -> Client {
    let mut client = Client::spawn(sandbox.command(&["lsp"]));
    client.initialize(json!({"capabilities": {}, "initializationOptions": options}));
    client.open("untitled:a", "redcode", WARRIOR);
    client.open("untitled:b", "dunk", "PS\n");
    client
}

fn hover(client: &mut Client, uri: &str) -> String {
    client.ask("textDocument/hover", at(uri, 0, 1))["contents"]["value"].as_str().unwrap().to_owned()
}

#[test]
fn a_client_that_asks_for_links_gets_them_but_not_in_the_users_words() {
    let sandbox = Sandbox::new();
    let mut client = client_with(&sandbox, json!({"termLinks": true}));
    let text = hover(&mut client, "untitled:a");
    assert_eq!(text.matches("[modifier](command:corelab.showGlossary?%5B%22modifier%22%5D ").count(), 1, "{text}");
    assert!(text.contains("`bomb`") && text.contains("`gate`"), "{text}");
    assert!(["%22bomb", "%22gate", "%22stone", "corelab explain"].iter().all(|part| !text.contains(part)), "{text}");
    assert!(!hover(&mut client, "untitled:b").contains("command:"));
}

#[test]
fn any_other_client_gets_the_meanings() {
    let sandbox = Sandbox::new();
    let text = hover(&mut client_with(&sandbox, json!({})), "untitled:a");
    assert!(text.contains("\n- cell: One place in the core.\n"), "{text}");
    assert!(text.ends_with("\n\n`corelab explain TERM` says more."), "{text}");
    assert!(!text.contains("]("), "{text}");
}

#[test]
fn the_glossary_needs_no_document_and_its_entries_lead_on() {
    let sandbox = Sandbox::new();
    let glossary = client_with(&sandbox, json!({})).ask("corelab/glossary", json!({}));
    let ring = glossary["terms"].as_array().unwrap().iter().find(|term| term["name"] == "imp ring").unwrap();
    assert_eq!(ring["entry"][0], json!({"text": "An ", "term": null}));
    assert_eq!(ring["entry"][1], json!({"text": "imp", "term": "imp"}));
}
