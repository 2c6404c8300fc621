//! Conversations with `corelab lsp`.

mod advice;
mod buffers;
mod client;
mod clients;
mod configuration;
mod desk;
mod dunk;
mod features;
mod glossary;
mod history;
mod lessons;
mod protocol;
mod random_edits;
mod requests;
mod scores;
mod steps;
mod studies;
#[cfg(windows)]
mod windows;

use serde_json::{Value, json};

use self::client::Client;
use crate::support::Sandbox;

fn started(sandbox: &Sandbox, params: Value) -> Client {
    let mut client = Client::spawn(sandbox.command(&["lsp", "--stdio"]));
    client.initialize(params);
    client
}

fn plain(sandbox: &Sandbox) -> Client {
    started(sandbox, json!({"capabilities": with_literals()}))
}

fn with_literals() -> Value {
    json!({"textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}})
}

fn uri(sandbox: &Sandbox, name: &str) -> String {
    let mut path = sandbox.path(name).to_string_lossy().into_owned();
    if cfg!(windows) {
        // As VS Code spells it: `file:///c%3A/`.
        path = format!("/{}{}", path[..1].to_lowercase(), path[1..].replace('\\', "/"));
    }
    let escaped = path.bytes().map(|byte| match byte {
        b'/' | b'.' | b'-' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    });
    format!("file://{}", escaped.collect::<String>())
}

fn at(uri: &str, line: usize, character: usize) -> Value {
    json!({"textDocument": {"uri": uri}, "position": {"line": line, "character": character}})
}

/// One field of each item in a list.
fn each(list: &Value, pointer: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}
