use serde_json::json;

use super::client::range;
use super::{each, plain, started, uri};
use crate::support::Sandbox;

#[test]
fn corelab_toml_takes_effect_when_it_changes() {
    let sandbox = Sandbox::with(&[("corelab.toml", "hill = \"nano\"\n")]);
    let (mut client, warrior, config) = (plain(&sandbox), uri(&sandbox, "sub/a.red"), uri(&sandbox, "corelab.toml"));
    assert_eq!(
        each(&client.open(&warrior, "redcode", "for 6\njmp x\nrof"), "/code"),
        ["too-long", "implicit-register"]
    );

    // With no word from the client, the server finds out by itself.
    let save = |text: &str| {
        sandbox.write("staged", text);
        std::fs::rename(sandbox.path("staged"), sandbox.path("corelab.toml")).unwrap();
    };
    save("[lints]\nimplicit-register = \"error\"\n");
    assert_eq!(each(&client.diagnostics(&warrior, Some(0)), "/severity"), [1]);

    save("# mine\nhill = \"nanno\"\n");
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": config, "type": 2}]}));
    assert_eq!(each(&client.diagnostics(&config, None), "/range"), [range((1, 7), (1, 14))]);
    save("");
    assert_eq!(client.diagnostics(&config, None), json!([]));
}

#[test]
fn an_open_corelab_toml_is_checked_as_it_is_typed() {
    let sandbox = Sandbox::new();
    let diagnostics = plain(&sandbox).open(&uri(&sandbox, "corelab.toml"), "toml", "[lints]\ndies-alon = \"off\"");
    assert_eq!(each(&diagnostics, "/message"), ["there is no lint `dies-alon`\ndid you mean `dies-alone`?"]);
}

#[test]
fn the_encoding_on_disk_counts() {
    let sandbox = Sandbox::with(&[("a.red", "\u{feff}jmp 0")]);
    assert_eq!(each(&plain(&sandbox).open(&uri(&sandbox, "a.red"), "redcode", "jmp 0"), "/code"), ["portability"]);
}

#[test]
fn a_save_is_scored_with_progress_and_offers_a_lost_round() {
    let config = "opponents = [\"idle.red\"]\n[score]\nrounds = 4\n";
    let sandbox = Sandbox::with(&[("corelab.toml", config), ("idle.red", ";redcode-nano\n;name Idle\njmp 0")]);
    let capabilities = json!({"window": {"workDoneProgress": true}});
    let mut client =
        started(&sandbox, json!({"capabilities": capabilities, "initializationOptions": {"clientCommands": true}}));
    let (uri, saved) = (uri(&sandbox, "a.red"), json!({"textDocument": {"uri": uri(&sandbox, "a.red")}}));
    client.open(&uri, "redcode", ";redcode-nano\njmp 0");
    client.notify("textDocument/didSave", saved.clone());
    let create = client.wait_for(|message| message["method"] == "window/workDoneProgress/create");
    client.answer(&create, json!(null));
    client.wait_for(|message| message["params"]["value"]["kind"] == "begin");
    client.wait_for(|message| message["params"]["value"]["kind"] == "end");
    client.wait_for(|message| message["method"] == "corelab/status" && message["params"]["score"] == "100.0");

    client.change(&uri, 1, json!([{"text": ";redcode-nano\nnop 0"}]));
    client.notify("textDocument/didSave", saved);
    client
        .wait_for(|message| message["params"]["score"].as_str().is_some_and(|score| score.starts_with("0.0 (-100.0")));
    let lenses = client.ask("textDocument/codeLens", json!({"textDocument": {"uri": uri}}));
    let debug = &lenses.as_array().unwrap().iter().nth_back(3).unwrap()["command"];
    assert_eq!([&debug["title"], &debug["command"]], ["Debug a round lost to Idle", "corelab.startDebugging"]);
    assert_eq!(debug["arguments"][0]["opponents"], json!([sandbox.path("idle.red")]));
}

#[test]
fn a_broken_configuration_gives_no_score() {
    let sandbox = Sandbox::with(&[("corelab.toml", "[score]\nround = 4\n")]);
    let (mut client, uri) = (plain(&sandbox), uri(&sandbox, "a.red"));
    client.open(&uri, "redcode", ";redcode-nano\njmp 0");
    client.notify("textDocument/didSave", json!({"textDocument": {"uri": uri}}));
    let shown = client.wait_for(|message| message["method"] == "window/showMessage");
    assert_eq!(
        shown["params"]["message"],
        "No score: corelab.toml, line 2: unknown field `round`, expected one of `on-save`, `rounds`, `every-placement`"
    );
}

#[test]
fn a_long_score_delays_nothing_and_can_be_cancelled() {
    let sandbox = Sandbox::with(&[("corelab.toml", "[score]\nrounds = 100000\n")]);
    let mut client = started(&sandbox, json!({"capabilities": {"window": {"workDoneProgress": true}}}));
    let uri = uri(&sandbox, "a.red");
    client.open(&uri, "redcode", "mov 0, 1");
    client.notify("textDocument/didSave", json!({"textDocument": {"uri": uri}}));
    let create = client.wait_for(|message| message["method"] == "window/workDoneProgress/create");
    client.answer(&create, json!(null));
    client.change(&uri, 1, json!([{"text": "mov 0 1"}]));
    assert_eq!(each(&client.diagnostics(&uri, Some(1)), "/code"), ["missing-comma"]);
    client.notify("window/workDoneProgress/cancel", create["params"].clone());
    client.wait_for(|message| message["params"]["value"]["kind"] == "end");
}
