use serde_json::{Value, json};

use super::client::range;
use super::{at, each, plain, started, uri};
use crate::support::Sandbox;

const WARRIOR: &str = "gap equ 2*2\ntop add #gap, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #0\n";

fn with(mut params: Value, more: Value) -> Value {
    params.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    params
}

#[test]
fn an_error_is_shown_explained_and_fixed() {
    let sandbox = Sandbox::new();
    let (mut client, uri) = (plain(&sandbox), uri(&sandbox, "my wärrior.RED"));
    let diagnostics = client.open(&uri, "plaintext", &WARRIOR.replace("mov", "mvo"));
    assert_eq!(each(&diagnostics, "/code"), ["unknown-opcode"]);
    assert_eq!(diagnostics[0]["range"], range((2, 0), (2, 3)));

    let params = json!({"range": range((2, 1), (2, 1)), "context": {"diagnostics": [], "only": ["quickfix"]}});
    let actions = client.ask("textDocument/codeAction", with(at(&uri, 0, 0), params));
    let edit = &actions[0]["edit"]["changes"][&uri][0];
    client.change(&uri, 1, json!([{"range": edit["range"], "text": edit["newText"]}]));
    assert_eq!(client.diagnostics(&uri, Some(1)), json!([]));

    let hover = client.ask("textDocument/hover", at(&uri, 2, 1));
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(
        text.contains("copies the whole instruction at `bomb` to the cell that `bomb`'s B-field points to"),
        "{text}"
    );
    assert_eq!(client.close(&uri), json!([]));
    assert_eq!(client.ask("textDocument/hover", at(&uri, 2, 1)), Value::Null);
}

#[test]
fn names_are_found_and_renamed() {
    let sandbox = Sandbox::with(&[("more/other.red", "bombard jmp 0")]);
    let mut client = started(&sandbox, json!({"capabilities": {}, "rootUri": uri(&sandbox, "")}));
    let uri = "untitled:Untitled-1";
    client.open(uri, "redcode", WARRIOR);
    let on_bomb = at(uri, 2, 5);
    assert_eq!(each(&client.ask("textDocument/definition", on_bomb.clone()), "/range"), [range((4, 0), (4, 4))]);
    let references =
        client.ask("textDocument/references", with(on_bomb.clone(), json!({"context": {"includeDeclaration": false}})));
    assert_eq!(each(&references, "/range/start/line"), [1, 2, 2]);
    assert_eq!(each(&client.ask("textDocument/documentHighlight", on_bomb.clone()), "/kind"), [2, 2, 2, 3]);
    assert_eq!(client.ask("textDocument/prepareRename", on_bomb.clone()), range((2, 4), (2, 8)));
    let renamed = client.ask("textDocument/rename", with(on_bomb.clone(), json!({"newName": "shell"})));
    assert_eq!(each(&renamed["changes"][uri], "/newText"), ["shell"; 4]);
    let refused = client.request("textDocument/rename", with(on_bomb.clone(), json!({"newName": "top"})));
    assert_eq!(refused["error"], json!({"code": -32803, "message": "`top` is already defined, on line 2"}));
    assert_eq!(each(&client.ask("textDocument/documentSymbol", on_bomb), "/name"), ["gap", "top", "bomb"]);
    assert_eq!(each(&client.ask("workspace/symbol", json!({"query": "BMB"})), "/name"), ["bomb", "bombard"]);
}

#[test]
fn snippets_go_only_to_clients_that_have_them() {
    let sandbox = Sandbox::new();
    for (has_snippets, inserted) in [(true, "mov ${1:source}, ${2:target}"), (false, "mov")] {
        let capabilities =
            json!({"textDocument": {"completion": {"completionItem": {"snippetSupport": has_snippets}}}});
        let mut client = started(&sandbox, json!({"capabilities": capabilities}));
        client.open("untitled:a", "redcode", "top mo\ndjn top, ");
        let items = client.ask("textDocument/completion", at("untitled:a", 0, 6));
        let item = items.as_array().unwrap().iter().find(|item| item["label"] == "mov").unwrap();
        assert_eq!(item["textEdit"], json!({"range": range((0, 4), (0, 6)), "newText": inserted}));
        assert_eq!(client.ask("textDocument/signatureHelp", at("untitled:a", 1, 9))["activeParameter"], 1);
    }
}

#[test]
fn each_kind_of_inlay_hint_has_its_setting() {
    let sandbox = Sandbox::new();
    let options = json!({"inlayHints": {"addresses": false}});
    let mut client = started(&sandbox, json!({"capabilities": {}, "initializationOptions": options}));
    client.open("untitled:a", "redcode", "top djn 1, top+1-1");
    let everything = with(at("untitled:a", 0, 0), json!({"range": range((0, 0), (9, 0))}));
    assert_eq!(each(&client.ask("textDocument/inlayHint", everything.clone()), "/label"), ["[= 0]", "[djn.b]"]);
    let settings = json!({"corelab": {"inlayHints": {"modifiers": false, "values": false}}});
    client.notify("workspace/didChangeConfiguration", json!({"settings": settings}));
    assert_eq!(each(&client.ask("textDocument/inlayHint", everything), "/label"), ["0"]);
}

#[test]
fn layout_requests() {
    let sandbox = Sandbox::new();
    let (mut client, uri) = (plain(&sandbox), "untitled:a");
    client.open(uri, "redcode", "for 1\njmp 0\nrof\n");
    let document = with(at(uri, 1, 4), json!({"options": {"tabSize": 4, "insertSpaces": true}}));
    assert_eq!(each(&client.ask("textDocument/formatting", document.clone()), "/range/start/line"), [0, 1, 2]);
    let one_line = with(document.clone(), json!({"range": range((1, 0), (2, 0))}));
    assert_eq!(each(&client.ask("textDocument/rangeFormatting", one_line.clone()), "/range/start/line"), [1]);
    assert_eq!(
        client.ask("textDocument/foldingRange", document.clone()),
        json!([{"startLine": 0, "endLine": 2, "kind": "region"}])
    );
    let selections =
        client.ask("textDocument/selectionRange", with(document.clone(), json!({"positions": [document["position"]]})));
    assert_eq!(selections[0]["parent"]["range"], range((1, 0), (1, 5)));
    let tokens = client.ask("textDocument/semanticTokens/full", document);
    assert_eq!(tokens["data"].as_array().unwrap()[..15], [0, 0, 3, 0, 0, 0, 4, 1, 3, 0, 1, 0, 3, 0, 0]);
}

#[test]
fn run_and_debug_are_lenses_and_code_actions() {
    let sandbox = Sandbox::new();
    let (mut client, uri) = (plain(&sandbox), uri(&sandbox, "my imp.red"));
    client.open(&uri, "redcode", ";name [Imp](command:x)\nmov.i 0, 1");
    let lenses = client.ask("textDocument/codeLens", at(&uri, 0, 0));
    let params = json!({"range": range((1, 0), (1, 0)), "context": {"diagnostics": []}});
    let actions = client.ask("textDocument/codeAction", with(at(&uri, 0, 0), params));
    assert_eq!(each(&actions, "/command")[..3], each(&lenses, "/command"));
    let mut execute = |command: &Value| {
        client.ask("workspace/executeCommand", command.clone());
        client.wait_for(|message| message["method"] == "window/showMessage")["params"]["message"].clone()
    };
    let survived = "Alone on hill 94, [Imp] (command:x) survives 80,000 cycles, with 1 process at the end.";
    assert_eq!(execute(&lenses[0]["command"]), survived);
    assert_eq!(execute(&lenses[1]["command"]), "To debug, type :debug-start launch 'my imp.red'");
}

#[test]
fn the_other_languages_are_served_alike() {
    let sandbox = Sandbox::new();
    let mut client = plain(&sandbox);
    for (name, broken) in [("a.dunk", "XX G1"), ("a.disco", "board\np?o"), ("a.progame", "level 9")] {
        let diagnostics = client.open(&uri(&sandbox, name), "", broken);
        assert!(each(&diagnostics, "/severity").contains(&json!(1)), "{name}: {diagnostics}");
    }
}
