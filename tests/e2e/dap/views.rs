use serde_json::json;

use super::client::Client;
use super::{BOMBER, IDLER};

fn duel() -> Client {
    Client::at_entry(&[("idler.red", IDLER), ("bomber.red", BOMBER)], json!({"seed": 7597}))
}

#[test]
fn a_view_comes_before_each_stop_and_a_preview_moves_nothing() {
    let mut client = duel();
    client.drain("corelab/view");
    client.go("next");
    let view = client.events.iter().find(|event| event["event"] == "corelab/view").unwrap()["body"].clone();
    assert_eq!(
        (&view["kind"], &view["step"], &view["turn"], &view["running"]),
        (&json!("core"), &json!(2), &json!(1), &json!(false))
    );
    assert_eq!(view["core"]["markers"], json!([[1], [7598]]));
    // The bytes 7, 4, 0: run by thread 1, loaded by it, and untouched.
    assert!(view["core"]["cells"].as_str().unwrap().starts_with("BwQA"));
    assert_eq!(view["core"]["cells"].as_str().unwrap().len(), 8000_usize.div_ceil(3) * 4);

    let end = client.ask("corelab/view", json!({"step": 99999}));
    assert_eq!((&end["step"], &end["threads"][0]["processes"]), (&json!(601), &json!(0)));
    assert_eq!(client.ask("corelab/view", json!({})), view);
}

#[test]
fn history_covers_the_whole_round() {
    let history = duel().ask("corelab/history", json!({"points": 4}));
    assert_eq!(
        history,
        json!({"length": 601, "duration": 301, "steps": [0, 201, 402, 601], "processes": [[1, 1, 1, 0], [1, 1, 1, 1]], "future": 0})
    );
}

#[test]
fn a_cell_knows_its_source_and_its_writer() {
    let mut client = duel();
    client.ask("corelab/seek", json!({"step": 10}));
    assert_eq!(client.stopped()["reason"], "goto");
    let cell = client.ask("corelab/cell", json!({"address": 7604}));
    let place = |line| json!({"path": client.sandbox.path("bomber.red"), "line": line});
    assert_eq!(cell["source"], place(5));
    assert_eq!(cell["writer"], json!({"threadId": 2, "name": "Bomber", "step": 3, "cycle": 2, "source": place(3)}));
    assert_eq!(
        cell["text"],
        "core[7604] is DAT.F #0, #4, a copy of bomber.red:5, last written by Bomber at cycle 2 from bomber.red:3"
    );
    assert_eq!(client.refusal("corelab/cell", json!({"address": 8000})), "there is no cell 8000");
}

#[test]
fn play_stops_at_a_watchpoint_set_in_the_view_and_never_ends_the_session() {
    let mut client = duel();
    client.ask("setExceptionBreakpoints", json!({"filters": []}));
    client.ask("corelab/watch", json!({"address": 7700, "access": "write"}));
    assert_eq!(client.drain("corelab/view").pop().unwrap()["watched"], json!([7700]));
    client.ask("corelab/play", json!({"speed": 1000}));
    client.event("continued");
    assert_eq!(client.stopped()["reason"], "data breakpoint");
    assert!(client.drain("corelab/view").iter().any(|view| view["running"] == true && view["step"] != 0));

    client.ask("corelab/watch", json!({"address": 7700, "access": "none"}));
    client.ask("corelab/play", json!({"speed": 1e300}));
    assert_eq!(client.stopped()["reason"], "end");
    client.ask("corelab/play", json!({"speed": 0.001}));
    assert_eq!(client.go("pause")["reason"], "pause");
    assert_eq!(client.console("cycle"), "0");
}

#[test]
fn the_court_shows_the_last_play_and_the_thief() {
    let mut client = Client::at_entry(&[("a.dunk", ";task G1=0 G2=2 R1=4 R2=5 BB=0\nMV G2,1\nPS\nMV G2,7")], json!({}));
    let plays = [(); 3].map(|()| {
        client.go("next");
        let court = client.ask("corelab/view", json!({}))["court"].clone();
        json!([court["last"]["kind"], court["last"]["from"], court["last"]["to"], court["thief"]])
    });
    assert_eq!(json!(plays), json!([["run", 2, 1, null], ["pass", 0, 1, null], ["run", 1, 7, "R1"]]));
}
