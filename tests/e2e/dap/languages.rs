//! What the debugger gives every machine, shown on those that are not Redcode.

use serde_json::json;

use super::client::Client;

const DUNK: &str = ";task G1=0 G2=2 R1=4 R2=5 BB=0
again: IC
GL again,3
MV G1,7
";

#[test]
fn dunk_has_conditions_watchpoints_provenance_and_edits() {
    let mut client = Client::at_entry(&[("a.dunk", DUNK)], json!({"task": "1"}));
    client.set_breakpoints("a.dunk", json!([{"line": 3, "condition": "D0 == 2 && bb == 0"}]));
    client.go("continue");
    assert!(client.console("who D0").starts_with("D0 is 2, last written by a.dunk at step 3 from a.dunk:2"));
    let info = client.ask("dataBreakpointInfo", json!({"name": "D0"}));
    client.ask("setDataBreakpoints", json!({"breakpoints": [{"dataId": info["dataId"], "accessType": "write"}]}));
    assert_eq!(client.go("reverseContinue")["reason"], "data breakpoint");
    assert_eq!(client.console("D0"), "1");

    client.ask("setDataBreakpoints", json!({"breakpoints": []}));
    client.console("set D0 = 6");
    assert_eq!(client.go("continue")["reason"], "exception");
    assert_eq!((client.place(), client.console("D0")), ("a.dunk:4".into(), "7".into()));
    assert_eq!(client.drain("corelab/view").pop().unwrap()["kind"], "court");
    client.console("goto 1");
    assert_eq!(client.console("D0"), "1");
}

#[test]
fn a_grid_puzzle_steps_both_ways_with_its_board() {
    let mut client = Client::at_entry(&[("a.disco", "board\np..o\nmoves\nR\nR\nR\n")], json!({}));
    for (command, column) in [("next", 1), ("next", 2), ("stepBack", 1)] {
        client.go(command);
        assert_eq!(client.drain("corelab/view").pop().unwrap()["board"]["pieces"], json!([[0, column]]));
    }
}
