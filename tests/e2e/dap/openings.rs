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
