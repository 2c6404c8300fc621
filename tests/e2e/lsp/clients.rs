//! What clients really send.

use serde_json::{Value, json};

use super::client::{Client, range};
use super::desk::{Desk, uri};
use super::{at, each, with_literals};
use crate::support::Sandbox;

#[test]
fn unescaped_uris_are_taken_and_answered_in_kind() {
    const NAME: &str = "hill%20[2024]/imp[1]^|.red";
    let params =
        json!({"capabilities": with_literals(), "workspaceFolders": [{"uri": uri("hill%20[2024]"), "name": ""}]});
    let mut desk =
        Desk::for_client(params, &[("hill [2024]/corelab.toml", "hil = 94"), ("hill [2024]/b[2].red", "far jmp far")]);
    desk.open(NAME, "top mvo top, 1");
    assert_eq!(
        (desk.codes(NAME), desk.codes("hill%20[2024]/corelab.toml")),
        (vec![json!("unknown-opcode")], vec![json!("config")])
    );
    let actions = desk.ask(
        "textDocument/codeAction",
        json!({"textDocument": {"uri": uri(NAME)}, "range": range((0, 5), (0, 5)), "context": {"diagnostics": []}}),
    );
    assert_eq!(actions[0]["edit"]["changes"][uri(NAME)][0]["newText"], "mov");
    assert_eq!(
        each(&desk.ask("workspace/symbol", json!({"query": "far"})), "/location/uri"),
        [uri("hill%20[2024]/b[2].red")]
    );
}

#[cfg(unix)]
#[test]
fn a_config_behind_a_linked_folder_is_named_through_the_link() {
    let sandbox = Sandbox::with(&[("real/corelab.toml", "hill = 'nanno'"), ("real/sub/a.red", "")]);
    std::os::unix::fs::symlink("real", sandbox.path("link")).unwrap();
    let mut client = super::plain(&sandbox);
    client.open(&super::uri(&sandbox, "link/sub/a.red"), "redcode", "jmp 0");
    assert_eq!(each(&client.diagnostics(&super::uri(&sandbox, "link/corelab.toml"), None), "/code"), ["config"]);
}

#[test]
fn unknown_values_flags_and_parameters_are_no_obstacle() {
    let sandbox = Sandbox::new();
    let mut client =
        Client::spawn(sandbox.command(&["lsp", "--stdio", &format!("--clientProcessId={}", std::process::id())]));
    let kinds = json!({"foldingRange": {"foldingRangeKind": {"valueSet": ["new"]}}, "hover": {"contentFormat": ["html", "markdown"]}});
    client.initialize(json!({"trace": "compact", "capabilities": {"textDocument": kinds}}));
    client.open("untitled:a", "redcode", "jmp 0");
    assert_eq!(client.ask("textDocument/hover", at("untitled:a", 0, 1))["contents"]["kind"], "markdown");
    client.ask("shutdown", json!({}));
    client.notify("exit", json!({}));
    assert_eq!(client.exit_code(), Some(0));
}

#[test]
fn another_servers_settings_leave_ours() {
    let mut desk = Desk::for_client(json!({"initializationOptions": {"scoreOnSave": false}}), &[]);
    desk.notify("workspace/didChangeConfiguration", json!({"settings": {"python": {"strict": true}}}));
    desk.open("a.red", "");
    desk.save("a.red", ";redcode-nano\njmp 0");
    assert_eq!(desk.shown(), [""; 0]);
    desk.notify("workspace/didChangeConfiguration", json!({"settings": {"corelab": {"scoreOnSave": true}}}));
    desk.save("a.red", ";redcode-nano\njmp 0");
    assert_eq!(desk.shown().len(), 1);
}

#[test]
fn a_client_with_no_literals_gets_its_fixes_as_commands() {
    let mut desk = Desk::for_client(json!({}), &[]);
    desk.open("a.red", "mvo 0, 1");
    let actions = desk.ask(
        "textDocument/codeAction",
        json!({"textDocument": {"uri": uri("a.red")}, "range": range((0, 0), (0, 0)), "context": {"diagnostics": []}}),
    );
    assert!(each(&actions, "/command").iter().all(Value::is_string), "{actions}");
    desk.ask("workspace/executeCommand", actions[0].clone());
    let request = desk.heard.iter().find(|message| message["method"] == "workspace/applyEdit").unwrap();
    assert_eq!(request["params"]["edit"]["changes"][uri("a.red")][0]["newText"], "mov");
}

#[test]
fn both_servers_log_only_when_asked() {
    for (server, message) in [
        ("lsp", json!({"jsonrpc": "2.0", "id": 1, "method": "initialize"})),
        ("dap", json!({"seq": 1, "command": "initialize"})),
    ] {
        let sandbox = Sandbox::new();
        let input = sandbox.write("input", corelab_base::framed(&message));
        let log = |level| {
            let output = sandbox
                .command(&[server])
                .env("CORELAB_LOG", level)
                .stdin(std::fs::File::open(&input).unwrap())
                .output()
                .unwrap();
            assert!(output.stdout.starts_with(b"Content-Length"));
            String::from_utf8(output.stderr).unwrap()
        };
        assert!(log("debug").contains("initialize") && log("").is_empty(), "{server}");
    }
}
