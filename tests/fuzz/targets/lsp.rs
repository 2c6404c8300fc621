#![no_main]

use arbitrary::Arbitrary;
use corelab_base::Host;
use corelab_fuzz::{SAMPLES, framed, languages, message};
use corelab_lsp::Connection;
use serde_json::{Value, json};

const REQUESTS: [&str; 18] = [
    "hover",
    "completion",
    "signatureHelp",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "rename",
    "documentSymbol",
    "foldingRange",
    "selectionRange",
    "semanticTokens/full",
    "semanticTokens/range",
    "inlayHint",
    "codeAction",
    "codeLens",
    "formatting",
    "rangeFormatting",
];

#[derive(Arbitrary, Debug)]
enum Step<'a> {
    Edit([u8; 4], &'a str),
    Ask(u8, [u8; 4], &'a str),
    Notify(u8),
    Framed(&'a [u8]),
    Bytes(&'a [u8]),
}

fn range([a, b, c, d]: [u8; 4]) -> Value {
    json!({"start": {"line": a % 12, "character": b % 32}, "end": {"line": c % 12, "character": d % 32}})
}

libfuzzer_sys::fuzz_target!(|conversation: (u8, Vec<Step>)| {
    let (choice, steps) = (usize::from(conversation.0), conversation.1);
    let (extension, text) = SAMPLES[choice % SAMPLES.len()];
    let document = json!({"uri": format!("untitled:a.{extension}"), "languageId": "", "version": 1, "text": text});
    let send = |id: Option<usize>, method: &str, params: Value| {
        let mut sent = json!({"jsonrpc": "2.0", "method": method, "params": params});
        if let Some(id) = id {
            sent["id"] = id.into();
        }
        message(sent)
    };
    let encoding = ["utf-8", "utf-16", "utf-32"][choice % 3];
    let mut input =
        send(Some(0), "initialize", json!({"capabilities": {"general": {"positionEncodings": [encoding]}}}));
    input.extend(send(None, "textDocument/didOpen", json!({"textDocument": document})));
    for (id, step) in steps.into_iter().enumerate() {
        input.extend(match step {
            Step::Edit(place, text) => {
                let changes = json!([{"range": range(place), "text": text}]);
                send(None, "textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}))
            }
            Step::Ask(request, place, name) => {
                let (range, method) = (range(place), REQUESTS[usize::from(request) % REQUESTS.len()]);
                let params = json!({
                    "textDocument": document, "position": range["start"], "positions": [range["end"]], "range": range,
                    "newName": name, "options": {"tabSize": 8, "insertSpaces": true},
                    "context": {"includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false},
                });
                send(Some(id + 1), &format!("textDocument/{method}"), params)
            }
            Step::Notify(which) => {
                let methods =
                    ["textDocument/didOpen", "textDocument/didSave", "textDocument/didClose", "$/cancelRequest"];
                send(None, methods[usize::from(which) % methods.len()], json!({"textDocument": document, "id": id}))
            }
            Step::Framed(body) => framed(body),
            Step::Bytes(bytes) => bytes.to_vec(),
        });
    }
    let (mut connection, mut input) = (Connection::with_languages(Host::with([]), languages()), &input[..]);
    while let Ok(message) = corelab_lsp::read(&mut input) {
        connection.receive(message);
    }
    assert_eq!(connection.take_output().messages[0]["id"], 0);
});
