use serde_json::json;

use super::client::Client;
use super::{BOMBER, IDLER};

#[test]
fn the_instruction_comes_with_its_operands_and_what_it_will_do() {
    let mut client = Client::at_entry(&[("a.red", BOMBER)], json!({}));
    client.go("next");
    insta::assert_snapshot!(client.variables("Instruction", json!({})).join("\n"));
    assert_eq!(client.variables("Labels", json!({})), ["top = ADD.AB #4, $3", "bomb = DAT.F #0, #4"]);
    let path = client.sandbox.path("a.red");
    let values = json!([{"line": 3, "text": "core[7] becomes DAT.F #0, #4; goes on at core[2]"}, {"line": 5, "text": "now DAT.F #0, #4"}]);
    assert_eq!(client.ask("corelab/inlineValues", json!({"path": path}))["values"], values);
}

#[test]
fn a_running_copy_has_its_labels() {
    let text = "mov top, 100\nmov again, 100\njmp 98\ntop add #1, again\nagain jmp top\n";
    let mut client = Client::at_entry(&[("a.red", text)], json!({}));
    client.console("goto 4");
    assert!(client.variables("Instruction", json!({})).contains(&"meaning = jumps to top".to_owned()));
    assert_eq!(
        client.variables("Labels", json!({}))[1..3],
        ["again (copy at 101) = JMP.B $-1, $1", "top = ADD.AB #1, $1"]
    );
}

#[test]
fn processes_and_p_space_come_in_pages() {
    let mut client = Client::at_entry(&[("a.red", "stp #5, #499\nspl 0\nspl -1\njmp -2")], json!({}));
    client.console("goto 5000");
    let count = client.console("processes").parse::<u64>().unwrap();
    assert!(count > 1000);
    assert_eq!(client.scope("Processes")["indexedVariables"], count);
    let page = client.variables("Processes", json!({"filter": "indexed", "start": count - 2, "count": 100}));
    assert_eq!(page.len(), 2);
    assert!(page[1].starts_with(&format!("[{}] = ", count - 1)));
    assert_eq!(client.variables("P-space", json!({"start": 499, "count": 5})), ["pspace[499] = 5"]);
}

#[test]
fn expressions_are_seen_from_the_selected_warrior() {
    let mut client =
        Client::at_entry(&[("a.red", &format!("gap equ 2+1\n{BOMBER}")), ("b.red", IDLER)], json!({"seed": 500}));
    for (expression, value) in
        [("bomb", "3"), ("gap*2", "4"), ("core[top].a", "4"), ("core[top+2]", "JMP.B $-2, $0"), ("processes", "1")]
    {
        assert_eq!(client.ask("evaluate", json!({"expression": expression, "context": "hover"}))["result"], value);
    }
    client.go("stepIn");
    assert_eq!(
        [client.console("wait"), client.console("pc"), client.console("cycle"), client.console("bomb")],
        ["500", "500", "0", "3"]
    );
    for absurd in ["(".repeat(100_000), "-".repeat(999) + "1", "(".repeat(400) + "1", "1+".repeat(499) + "1"] {
        client.response("evaluate", json!({"expression": absurd}));
    }
    assert_eq!(client.refusal("evaluate", json!({"expression": "back", "context": "hover"})), "`back` is not defined");
}

#[test]
fn an_edit_starts_a_new_future_and_keeps_the_past() {
    let mut client = Client::at_entry(&[("a.red", BOMBER)], json!({}));
    client.console("goto 30000");
    client.console("goto 6");
    let labels = client.scope("Labels")["variablesReference"].clone();
    let set = client.ask("setVariable", json!({"variablesReference": labels, "name": "top", "value": "add #8, bomb"}));
    assert_eq!(set["value"], "ADD.AB #8, $3");
    client.event("invalidated");
    assert_eq!(client.ask("setExpression", json!({"expression": "core[bomb].b", "value": "4*25"}))["value"], "100");
    assert_eq!(client.console("who top"), "core[0] is ADD.AB #8, $3, loaded from a.red:2, set in the debugger.");
    for (cycle, pointer) in [(9, "108"), (3, "4"), (30_000, "84"), (6, "100")] {
        client.console(&format!("goto {cycle}"));
        assert_eq!(client.console("core[bomb].b"), pointer, "at cycle {cycle}");
    }
    assert!(client.console_error("set core[0] = mvo 0, 1").starts_with("`mvo 0, 1` is not one instruction"));
    assert!(client.console_error("set cycle = 1").starts_with("`cycle` cannot be set"));
}
