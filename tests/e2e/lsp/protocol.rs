use serde_json::{Value, json};

use super::client::{Client, range};
use super::{at, each, plain};
use crate::support::Sandbox;

fn error_code(response: Value) -> Value {
    response["error"]["code"].clone()
}

#[test]
fn requests_out_of_order_get_the_specified_errors() {
    let sandbox = Sandbox::new();
    let mut client = Client::spawn(sandbox.command(&["lsp"]));
    assert_eq!(error_code(client.request("textDocument/hover", at("untitled:a", 0, 0))), -32002);
    client.initialize(json!({"capabilities": {}}));
    assert_eq!(error_code(client.request("initialize", json!({"capabilities": {}}))), -32600);
    assert_eq!(error_code(client.request("no/such", json!({}))), -32601);
    assert_eq!(error_code(client.request("$/noSuch", json!({}))), -32601);
    assert_eq!(error_code(client.request("textDocument/hover", json!({"position": 3}))), -32602);
    assert_eq!(error_code(client.request("workspace/executeCommand", json!({"command": "corelab.run"}))), -32602);
    client.notify("no/such", json!({}));
    client.notify("$/cancelRequest", json!({"id": 999}));
    client.change("untitled:never-opened", 1, json!([{"text": ""}]));
    assert_eq!(client.ask("shutdown", Value::Null), Value::Null);
    assert_eq!(error_code(client.request("textDocument/hover", at("untitled:a", 0, 0))), -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_code(), Some(0));
}

#[test]
fn malformed_messages_are_answered_and_the_session_goes_on() {
    let sandbox = Sandbox::new();
    let mut client = plain(&sandbox);
    let nested = "[".repeat(100_000);
    let bodies = [
        ("{not json", -32700),
        ("", -32700),
        (&nested, -32700),
        ("[1]", -32600),
        (r#"{"id": 7, "method": 1}"#, -32600),
    ];
    for (body, code) in bodies {
        client.send_body(body);
        assert_eq!(error_code(client.wait_for(|message| message["error"].is_object())), code);
    }
    client.send_bytes(b"Content-Length: many\r\n\r\n{}");
    assert_eq!(error_code(client.wait_for(|message| message["error"].is_object())), -32700);
    client.send_body(r#"{"jsonrpc": "2.0", "id": 999, "result": null}"#);
    assert_eq!(each(&client.open("untitled:a", "redcode", "mov 0 1"), "/code"), ["missing-comma"]);
}

#[test]
fn a_huge_document_gets_an_error_until_its_whole_text_comes_again() {
    let sandbox = Sandbox::new();
    let mut client = plain(&sandbox);
    assert_eq!(each(&client.open("untitled:large", "redcode", &";".repeat(2 << 20)), "/code"), ["limit"]);
    assert_eq!(each(&client.open("untitled:huge", "redcode", &";".repeat(9 << 20)), "/code"), ["limit"]);
    client.change("untitled:huge", 1, json!([{"range": range((0, 0), (0, 1)), "text": "jmp 0"}]));
    assert_eq!(each(&client.diagnostics("untitled:huge", Some(1)), "/code"), ["limit"]);
    client.change("untitled:huge", 2, json!([{"text": "jmp 0"}]));
    assert_eq!(client.diagnostics("untitled:huge", Some(2)), json!([]));
}

#[test]
fn the_server_ends_with_its_client() {
    let sandbox = Sandbox::new();
    let mut client = plain(&sandbox);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_code(), Some(1));

    let mut client = plain(&sandbox);
    client.send_bytes(b"Content-Length: 100\r\n\r\n{");
    client.hang_up();
    assert_eq!(client.exit_code(), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn the_server_ends_with_the_process_that_initialize_named() {
    let sandbox = Sandbox::new();
    let mut editor = std::process::Command::new("sleep").arg("600").spawn().unwrap();
    let mut client = super::started(&sandbox, json!({"capabilities": {}, "processId": editor.id()}));
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert_eq!(client.exit_code(), Some(1));
}

#[test]
fn columns_are_in_the_negotiated_unit() {
    let sandbox = Sandbox::new();
    for (offered, chosen, end) in
        [(json!(["utf-8", "utf-16"]), "utf-8", 8), (json!(["ebcdic"]), "utf-16", 6), (json!(["utf-32"]), "utf-32", 5)]
    {
        let mut client = Client::spawn(sandbox.command(&["lsp"]));
        assert_eq!(
            client.initialize(json!({"capabilities": {"general": {"positionEncodings": offered}}}))["positionEncoding"],
            chosen
        );
        assert_eq!(client.open("untitled:a", "redcode", "jmp 😀")[0]["range"], range((0, 4), (0, end)));
    }
}

#[test]
fn a_whole_session_can_be_piped_in() {
    let document = json!({"uri": "untitled:a", "languageId": "redcode", "version": 1, "text": "mov 0 1"});
    let messages = [
        json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}}),
        json!({"method": "initialized", "params": {}}),
        json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}),
        json!({"id": 2, "method": "textDocument/hover", "params": at("untitled:a", 0, 0)}),
        json!({"id": 3, "method": "shutdown"}),
        json!({"method": "exit"}),
    ];
    let framed = messages.map(|mut message| {
        message["jsonrpc"] = "2.0".into();
        format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len())
    });
    let output = Sandbox::new().run_with_input(&["lsp"], &framed.concat()).exits(0).stdout;
    assert!(output.contains("missing-comma") && output.contains("copies from A to B"), "{output}");
}
