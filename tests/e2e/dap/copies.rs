//! Names that follow the copy that is running.

use serde_json::json;

use super::client::Client;

/// Its copy starts at 1004, and runs from cycle 10.
const BOOTER: &str = "gate equ top-2
boot mov }copy, >copy
     djn boot, #4
     jmp top+1000
copy dat top, top+1000
top  add #4, bomb
     mov bomb, @bomb
     jmp top, <gate
bomb dat #0, #0
";

fn booted() -> Client {
    let mut client = Client::at_entry(&[("a.red", BOOTER)], json!({}));
    assert_eq!([client.console("here(bomb)"), client.console("bomb.b")], ["7", "0"]);
    client.console("goto 13");
    client.stopped();
    client
}

#[test]
fn fields_and_here_read_and_set_the_copy() {
    let mut client = booted();
    let values = ["bomb", "here(bomb)", "bomb.b", "here(gate)", "here(boot)", "bomb.b + here(top + 1)"]
        .map(|text| client.console(text));
    assert_eq!(values, ["7", "1007", "8", "1002", "0", "1013"]);
    client.console("set bomb.b = 40");
    assert_eq!([client.console("core[1007].b"), client.console("core[7].b")], ["40", "0"]);
    assert_eq!(
        client.ask("evaluate", json!({"expression": "bomb", "context": "hover"}))["result"],
        "1007: DAT.F #0, #40 (in the running copy)"
    );
    assert!(client.console_error("here(3)").contains("need a label"));
}

#[test]
fn reading_the_original_says_so_once() {
    let mut client = booted();
    client.output();
    ["core[bomb].b", "core[bomb].b", "bomb.b", "core[bomb + 1000]", "core[7]"]
        .iter()
        .for_each(|text| drop(client.console(text)));
    let note = "Note: `core[bomb].b` reads the original cell, core[7], but the warrior is running a copy of its code, where that cell is core[1007]. To read the copy, write `bomb.b` or `core[here(bomb)]`.\n";
    assert_eq!(client.output(), note);
    client.console("list top..bomb");
    assert!(client.output().starts_with("Note: `core[top]` reads the original cell, core[4]"));
}

#[test]
fn data_breakpoints_take_labels_and_ranges() {
    for (name, touched) in [("bomb", "core[1007]"), ("core[1030..1040]", "core[1031]"), ("core[7990..2]", "core[7991]")]
    {
        let mut client = booted();
        let id = client.ask("dataBreakpointInfo", json!({"name": name}))["dataId"].clone();
        client.ask("setDataBreakpoints", json!({"breakpoints": [{"dataId": id}]}));
        assert!(client.go("continue")["text"].as_str().unwrap().starts_with(touched), "{name}");
    }
}

#[test]
fn here_finds_a_cell_that_was_put_down_apart_and_an_address_that_the_copy_names() {
    let warrior = "aim equ bomb+50\nmov top, top+1000\nmov top+1, top+1001\nmov bomb, bomb+1005\njmp top+1000\ntop mov bomb+5, aim\njmp top\nbomb dat #7, #9\nspare dat 1, 2\n";
    let mut client = Client::at_entry(&[("a.red", warrior)], json!({}));
    client.console("goto 4");
    client.stopped();
    client.output();
    let values = ["here(bomb)", "bomb.b", "here(bomb+5)", "here(aim)"].map(|text| client.console(text));
    assert_eq!(values, ["1011", "9", "1011", "1056"]);
    assert_eq!(client.output(), "");
    assert_eq!(client.console("spare.b"), "2");
    assert_eq!(
        client.output(),
        "Note: the warrior is running a copy of its code, but `spare` is not part of that copy, so this is the original `spare`.\n"
    );
}

#[test]
fn a_label_follows_its_authors_copy_while_an_opponent_is_selected() {
    let mut client = Client::at_entry(&[("a.red", BOOTER), ("b.red", "jmp 0")], json!({"seed": 4000}));
    client.console("goto 13");
    client.stopped();
    let frame = client.ask("stackTrace", json!({"threadId": 2}))["stackFrames"][0]["id"].clone();
    let value = client.ask("evaluate", json!({"expression": "here(bomb)", "frameId": frame, "context": "watch"}));
    assert_eq!(value["result"], "1007");
}

#[test]
fn a_death_in_a_copy_shows_the_line_that_was_overwritten() {
    let mut client = Client::at_entry(&[("a.red", &BOOTER.replace("bomb dat #0, #0", "bomb dat #0, #-7"))], json!({}));
    client.go("continue");
    let frames = client.frames();
    assert_eq!((&frames[0]["line"], &frames[1]["line"]), (&json!(9), &json!(6)));
    assert!(frames[1]["name"].as_str().unwrap().starts_with("in place of "));
}
