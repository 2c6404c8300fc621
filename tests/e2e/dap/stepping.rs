use serde_json::{Value, json};

use super::client::Client;
use super::{BOMBER, IDLER};

fn step(client: &mut Client) -> Value {
    client.ask("corelab/view", json!({}))["step"].clone()
}

#[test]
fn next_and_step_back_go_by_one_warrior_whoever_moves_first() {
    for round in [1, 2] {
        let mut client = Client::at_entry(&[("a.red", BOMBER), ("b.red", IDLER)], json!({"round": round}));
        for (command, lines) in [("next", [3, 4, 2, 3]), ("stepBack", [2, 4, 3, 2])] {
            for line in lines {
                assert_eq!(
                    (client.go(command)["reason"].as_str(), client.place()),
                    (Some("step"), format!("a.red:{line}"))
                );
            }
        }
        client.go("stepBack");
        assert_eq!(step(&mut client), 0);
    }
}

#[test]
fn step_in_takes_one_turn_of_the_core() {
    let mut client = Client::at_entry(&[("a.red", BOMBER), ("b.red", IDLER)], json!({}));
    for place in ["b.red:2", "a.red:3", "b.red:3"] {
        client.go("stepIn");
        assert_eq!(client.place(), place);
    }
    assert_eq!(step(&mut client), 3);
}

#[test]
fn step_out_follows_one_process_until_it_dies() {
    let mut client = Client::at_entry(&[("a.red", "spl other\nnop 0\nnop 0\ndat 0\nother spl 0\njmp -1")], json!({}));
    for (line, cycle) in [(2, "1"), (3, "3"), (4, "6")] {
        client.go("stepOut");
        assert_eq!((client.place(), client.console("cycle").as_str()), (format!("a.red:{line}"), cycle));
    }
    client.go("stepOut");
    assert_eq!(client.console("cycle"), "7");
}

#[test]
fn a_step_stops_at_the_end_and_only_a_continue_then_terminates() {
    let mut client = Client::at_entry(&[("a.red", IDLER)], json!({"cycles": 1}));
    assert_eq!(client.go("next")["description"], "Idler is still alive after 1 cycle.");
    client.ask("continue", json!({"threadId": 1}));
    client.event("terminated");
}

#[test]
fn a_long_run_can_be_paused() {
    let mut client = Client::launched(&[("a.red", IDLER)], json!({"cycles": 2000000000}));
    client.ask("configurationDone", Value::Null);
    assert_eq!(client.go("pause")["reason"], "pause");
    let paused_at = step(&mut client);
    assert!(paused_at.as_u64().unwrap() > 0);
    assert_eq!(step(&mut client), paused_at);
}

#[test]
fn frames_show_the_equ_use_and_the_loop_pass() {
    let text = "pair equ nop #i\n     equ nop #0\ni for 2\n  pair\nrof\njmp 0\n";
    let mut client = Client::at_entry(&[("a.red", text)], json!({}));
    let rows = |client: &mut Client| -> Vec<_> {
        client.frames().iter().map(|frame| format!("{}: {}", frame["line"], frame["name"].as_str().unwrap())).collect()
    };
    client.set_breakpoints("a.red", json!([{"line": 1}]));
    client.go("continue");
    assert_eq!(rows(&mut client), ["1: NOP.F #2, $0", "4: EQU pair", "3: FOR i = 2 of 2"]);
    assert_eq!(client.set_breakpoints("a.red", json!([{"line": 3}]))[0]["line"], 4);
    client.go("continue");
    assert_eq!(rows(&mut client), ["4: EQU pair", "2: NOP.F #0, $0", "3: FOR i = 2 of 2"]);
}
