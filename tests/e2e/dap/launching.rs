use serde_json::{Value, json};

use super::client::Client;
use super::{BOMBER, IDLER};

#[test]
fn a_run_with_no_stop_says_how_it_ended_and_terminates() {
    let mut client = Client::launched(&[("a.red", BOMBER), ("b.red", IDLER)], json!({"cycles": 50, "seed": "4000"}));
    client.ask("configurationDone", Value::Null);
    client.event("exited");
    client.event("terminated");
    assert_eq!(
        client.output(),
        "Bomber against Idler: hill 94, round 1 of seed 4000\nIt is a tie: Bomber and Idler are still alive when time runs out, after 50 cycles.\n"
    );
    assert_eq!(
        client.ask("threads", Value::Null)["threads"],
        json!([{"id": 1, "name": "Bomber"}, {"id": 2, "name": "Idler"}])
    );
    client.ask("disconnect", Value::Null);
    assert!(client.child.wait().unwrap().success());
}

#[test]
fn a_launch_fails_with_the_first_error_or_the_wrong_field() {
    let many = vec!["ok.red"; 36];
    let files = [
        ("bad.red", "nop 0\nmov 0, nowhere\nmvo 0, 1\n"),
        ("ok.red", IDLER),
        ("sub/ok.red", IDLER),
        ("sub/corelab.toml", "hill = 'x'"),
        ("junk.red", "\x01\x02\x03\x04"),
    ];
    let mut client = Client::initialized(&files);
    for (fields, expected) in [
        (json!({"program": "bad.red"}), "bad.red:2:8: `nowhere`"),
        (json!({"program": "ok.red", "opponents": ["bad.red"]}), "bad.red:2:8"),
        (json!({"program": "none.red"}), "cannot read"),
        (json!({"program": "sub"}), "it is not a regular file"),
        (json!({"program": "ok.red", "processes": 2000000000, "cycles": 2000000000}), "at most 1,000,000 processes"),
        (json!({"program": "junk.red"}), "binary file"),
        (json!({"program": "sub/ok.red"}), "corelab.toml:1:8: there is no hill `x`"),
        (json!({"program": "ok.red", "hill": "95"}), "there is no hill `95`"),
        (json!({"program": "ok.red", "language": "cobol"}), "there is no language `cobol`"),
        (json!({"program": "ok.red", "round": 0}), "`round` counts from 1"),
        (json!({"program": "ok.red", "round": 99999999999u64}), "`round` can be at most"),
        (json!({"program": "ok.red", "coreSize": 4000000000u32}), "the core size must be from 1"),
        (json!({"program": "ok.red", "opponents": ["ok.red"], "seed": 5}), "the seed (5) must be at least"),
        (json!({"program": "ok.red", "opponents": many}), "at most 35 opponents"),
    ] {
        let message = client.refusal("launch", fields);
        assert!(message.contains(expected), "{message}");
    }
    client.ask("launch", json!({"program": "ok.red"}));
}

#[test]
fn files_as_people_save_them_keep_their_line_numbers() {
    let utf16: Vec<u8> = "\u{feff}"
        .encode_utf16()
        .chain(BOMBER.replace('\n', "\r\n").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    for content in [utf16, BOMBER.replace('\n', "\r").into_bytes()] {
        let mut client = Client::initialized(&[]);
        client.sandbox.write("my wärriors/A.RED", content);
        client.launch(&[("my wärriors/A.RED", "")], json!({}));
        client.set_breakpoints("my wärriors/../my wärriors/A.RED", json!([{"line": 4}]));
        client.go("configurationDone");
        assert_eq!((client.place(), client.console("pc")), ("A.RED:4".into(), "2".into()));
    }
}

#[test]
fn restart_reads_the_file_again_and_a_broken_one_keeps_the_old_run() {
    let mut client = Client::launched(&[("a.red", BOMBER)], json!({}));
    client.set_breakpoints("a.red", json!([{"line": 4}]));
    client.go("configurationDone");
    client.sandbox.write("a.red", "mvo 0, 1");
    assert!(client.refusal("restart", json!({})).contains("a.red:1:1"));
    assert_eq!(client.console("cycle"), "2");

    client.sandbox.write("a.red", "nop 0\n\n\n\njmp -1\n");
    assert_eq!(client.go("restart")["reason"], "breakpoint");
    assert_eq!(client.event("breakpoint")["breakpoint"]["line"], 5);
    assert_eq!((client.place(), client.console("cycle")), ("a.red:5".into(), "1".into()));
}

#[test]
fn any_round_of_a_battle_is_reproduced_with_its_p_space() {
    // It counts the rounds in P-space, and lives only through every third.
    let counter = "ldp #1, n\nadd #1, n\nstp.b n, #1\nmod #3, n\njmz 0, n\nn dat 0, 0\n";
    let files = [("a.red", counter), ("b.red", BOMBER), ("c.red", IDLER)];
    let mut deaths = 0;
    for round in 1..=6 {
        let mut client = Client::at_entry(&files, json!({"seed": 777, "round": round, "cycles": 3000}));
        assert_eq!(client.console("pspace[1]"), (round - 1).to_string());
        client.console("goto end");
        deaths += u64::from(client.console("processes") == "0");
        let rounds = round.to_string();
        let args =
            ["battle", "a.red", "b.red", "c.red", "--seed", "777", "--cycles", "3000", "--json", "--rounds", &rounds];
        assert_eq!(client.sandbox.run(&args).exits(0).json()["warriors"][0]["losses"], deaths);
    }
    assert!(deaths >= 4);
}

#[test]
fn with_no_seed_a_launch_takes_the_battles() {
    let mut client = Client::at_entry(&[("a.red", BOMBER), ("b.red", IDLER)], json!({}));
    let seed = &client.sandbox.run(&["battle", "a.red", "b.red", "--rounds", "1", "--json"]).json()["seed"];
    assert!(client.output().ends_with(&format!(" of seed {seed}\n")));
}

#[test]
fn no_debug_stops_for_nothing() {
    let mut client =
        Client::launched(&[("a.red", ";break\nnop 0\ndat 0")], json!({"noDebug": true, "stopOnEntry": true}));
    client.set_breakpoints("a.red", json!([{"line": 3}]));
    client.ask("configurationDone", Value::Null);
    client.event("terminated");
    assert!(client.drain("stopped").is_empty());
}

#[test]
fn the_adapter_exits_when_its_client_vanishes_in_mid_run() {
    let mut client = Client::launched(&[("a.red", IDLER)], json!({"cycles": 2000000000}));
    client.ask("configurationDone", Value::Null);
    drop(client.child.stdin.take());
    assert!(client.child.wait().unwrap().success());
}
