//! Launches that open at a moment.

use serde_json::{Value, json};

use super::client::Client;
use crate::claims::claiming;
use crate::profile::{QUICKSCAN, STONE};

fn opened(text: &str, fields: Value) -> Client {
    let mut client = Client::launched(&[("w.red", text)], fields);
    client.go("configurationDone");
    client
}

#[test]
fn a_cycle_has_its_past() {
    let mut client = opened(STONE, json!({"stopAt": 21}));
    assert_eq!(client.console("cycle"), "21");
    client.go("stepBack");
    assert_eq!(client.console("cycle"), "20");
}

#[test]
fn a_scan_stops_before_the_test_with_the_target_planted() {
    let mut client = opened(QUICKSCAN, json!({"scan": 4000}));
    assert_eq!([client.console("cycle"), client.console("core[4000]")], ["3", "SPL.B #1, #1"]);
}

#[test]
fn a_claim_keeps_its_given_back_to_the_start() {
    let mut client = opened(&claiming(STONE, &["given core[idle] = dat 7, 7: survives"]), json!({"test": 10}));
    assert_eq!(client.console("processes"), "0");
    client.go("reverseContinue");
    assert_eq!([client.console("cycle"), client.console("core[idle].a")], ["0", "7"]);
}

#[test]
fn a_line_with_no_claim_is_refused() {
    let mut client = Client::initialized(&[("w.red", STONE)]);
    let refusal = client.refusal("launch", json!({"program": "w.red", "test": 3}));
    assert!(refusal.contains("line 3 has no `;expect` claim"), "{refusal}");
}

#[test]
fn a_claim_is_followed_through_edits_and_judged_again() {
    let text = "top jmp top\n;expect given core[50] = dat 5, 5: survives\n;expect given core[50] = dat 6, 6: reaches last\nlast jmp 0\n";
    let mut client = opened(text, json!({"test": 3}));
    let mended = format!("; A remark.\n{}", text.replace("jmp top", "jmp last"));
    client.sandbox.write("w.red", &mended);
    assert!(client.console("reload").contains("The claim on line 4 holds."));
    assert_eq!(client.console("core[50].a"), "6");
    client.sandbox.write("w.red", format!("; Another.\n{mended}"));
    client.go("restart");
    assert_eq!(client.console("core[50].a"), "6");
}

#[test]
fn a_moment_is_launched_again_with_all_that_was_set() {
    let text = claiming(STONE, &["given core[70] = spl 1, 2: survives"]);
    let mut first = opened(&text, json!({"test": text.lines().count()}));
    for line in ["goto 5", "set core[80] = jmp 7", "goto 9", "set core[81].b = core[80].a + 1", "goto 7"] {
        first.console(line);
    }
    let mut moment = first.ask("corelab/moment", json!({}));
    moment.as_object_mut().unwrap().retain(|name, _| !["program", "sources", "cwd"].contains(&name.as_str()));
    let mut second = opened(&text, moment);
    let mut state = || ["cycle", "core[70]", "core[80]", "core[81].b"].map(|line| second.console(line));
    assert_eq!(state(), ["7", "SPL.B $1, $2", "JMP.B $7, $0", "0"]);
    second.console("goto 9");
    assert_eq!(second.console("core[81].b"), "8");
    assert!(second.console("reload").contains("The values that you set in the debugger have been dropped."));
    assert_eq!(second.console("core[80]"), "DAT.F $0, $0");
}

#[test]
fn a_value_that_cannot_be_set_fails_the_launch() {
    let set =
        |step: u64, thread: u64, target: &str| json!({"step": step, "thread": thread, "target": target, "value": "1"});
    for (set, words) in [
        (json!([set(9, 1, "core[5].a")]), "the run ends at step 2"),
        (json!([set(1, 1, "core[5].a"), set(0, 1, "core[5].a")]), "must be in order"),
        (json!([set(0, 2, "core[5].a")]), "there is no thread 2"),
        (json!([set(0, 1, "cycle")]), "cannot be set"),
    ] {
        let fields = json!({"program": "w.red", "sources": {"w.red": "nop 0, 0"}, "set": set});
        let refusal = Client::initialized(&[]).refusal("launch", fields);
        assert!(refusal.contains(words), "{refusal}");
    }
}
