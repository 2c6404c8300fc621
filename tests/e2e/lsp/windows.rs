//! Each editor spells a drive its own way, and knows a file only by that spelling.

use serde_json::json;

use super::{each, started, uri};
use crate::support::Sandbox;

#[test]
fn files_that_are_not_open_are_named_with_the_clients_spelling_of_the_drive() {
    let sandbox = Sandbox::with(&[("corelab.toml", "hill = 'nanno'"), ("my hill/b.red", "far jmp far")]);
    let vscodes = uri(&sandbox, "");
    let (letter, rest) = vscodes.strip_prefix("file:///").unwrap().split_once("%3A").unwrap();
    for drive in [format!("{letter}%3A"), format!("{letter}:"), format!("{}:", letter.to_uppercase())] {
        let folder = format!("file:///{drive}{rest}");
        let mut client =
            started(&sandbox, json!({"capabilities": {}, "workspaceFolders": [{"uri": folder, "name": ""}]}));
        let diagnostics = client.open(&format!("{folder}my%20hill/a.red"), "redcode", "mvo 0, 1");
        assert_eq!(each(&diagnostics, "/code"), ["unknown-opcode"]);
        assert_eq!(each(&client.diagnostics(&format!("{folder}corelab.toml"), None), "/code"), ["config"]);
        let symbols = client.ask("workspace/symbol", json!({"query": "far"}));
        assert_eq!(each(&symbols, "/location/uri"), [format!("{folder}my%20hill/b.red")]);
    }
}

#[test]
fn an_unsaved_configuration_counts_whatever_the_case_of_its_path() {
    let sandbox = Sandbox::with(&[("Hill/corelab.toml", ""), ("Hill/a.red", "")]);
    let mut client = super::plain(&sandbox);
    client.open(&uri(&sandbox, "hill/corelab.toml"), "toml", "hill = 'nano'");
    let diagnostics = client.open(&uri(&sandbox, "HILL/a.red"), "redcode", "for 6\njmp 0\nrof");
    assert_eq!(each(&diagnostics, "/code"), ["too-long"]);
}
