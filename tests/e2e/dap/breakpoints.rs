use serde_json::{Value, json};

use super::client::Client;
use super::{BOMBER, IDLER};

fn bomber() -> Client {
    Client::at_entry(&[("a.red", BOMBER)], json!({"cycles": 30}))
}

/// The cycles of the stops that a request reaches, until the start or the end.
fn stops(client: &mut Client, command: &str) -> Vec<u64> {
    client.ask("setExceptionBreakpoints", json!({"filters": ["end"]}));
    let mut cycles = Vec::new();
    while client.go(command)["hitBreakpointIds"].is_array() {
        cycles.push(client.console("cycle").parse().unwrap());
    }
    cycles
}

#[test]
fn a_breakpoint_moves_to_the_next_instruction_or_says_why_it_cannot() {
    let mut client = Client::launched(&[("a.red", BOMBER)], json!({}));
    let set = client.set_breakpoints("a.red", json!([{"line": 1}, {"line": 9}]));
    assert_eq!((&set[0]["verified"], &set[0]["line"]), (&json!(true), &json!(2)));
    assert_eq!((&set[1]["verified"], &set[1]["line"]), (&json!(false), &json!(9)));
    assert_eq!(set[1]["message"], "there is no instruction on this line or after it");
    assert_eq!(
        client.set_breakpoints("other.red", json!([{"line": 1}]))[0]["message"],
        "this file is not part of the run"
    );

    let stop = client.go("configurationDone");
    assert_eq!((&stop["reason"], &stop["hitBreakpointIds"][0]), (&json!("breakpoint"), &set[0]["id"]));
    assert_eq!((client.place(), client.console("cycle")), ("a.red:2".into(), "0".into()));
    client.go("continue");
    assert_eq!(client.console("cycle"), "3");
}

#[test]
fn a_breakpoint_inside_a_continued_instruction_moves_up_to_its_start() {
    let mut client = Client::launched(&[("a.red", "nop 0\nadd #5, \\\n  9\njmp -1\n")], json!({}));
    assert_eq!(client.set_breakpoints("a.red", json!([{"line": 3}]))[0]["line"], 2);
    client.go("configurationDone");
    assert_eq!((client.place(), client.console("cycle")), ("a.red:2".into(), "1".into()));
}

#[test]
fn conditions_and_hit_counts_give_the_same_stops_in_both_directions() {
    for (breakpoint, expected) in [
        (json!({"line": 3, "condition": "core[bomb].b % 16 == 0"}), vec![10, 22]),
        (json!({"line": 3, "hitCondition": "3"}), vec![7]),
        (json!({"line": 3, "hitCondition": ">= 9"}), vec![25, 28]),
        (json!({"line": 3, "hitCondition": "%2", "condition": "cycle > 15"}), vec![19, 25]),
    ] {
        let mut client = bomber();
        client.set_breakpoints("a.red", json!([breakpoint]));
        assert_eq!(stops(&mut client, "continue"), expected);
        assert!(stops(&mut client, "reverseContinue").iter().rev().eq(&expected));
        assert_eq!(stops(&mut client, "continue"), expected);
    }
}

#[test]
fn a_logpoint_prints_and_goes_on() {
    let mut client = bomber();
    client.output();
    client.set_breakpoints(
        "a.red",
        json!([{"line": 4, "condition": "cycle < 6", "logMessage": "{cycle}: {core[bomb]}"}]),
    );
    assert!(stops(&mut client, "continue").is_empty());
    assert_eq!(client.output(), "2: DAT.F #0, #4\n5: DAT.F #0, #8\nBomber is still alive after 30 cycles.\n");
}

#[test]
fn a_mistake_is_reported_on_its_breakpoint() {
    let mut client = bomber();
    for (breakpoint, expected) in [
        (json!({"line": 2, "condition": "bmob > 1"}), "bad condition: `bmob` is not defined; did you mean `bomb`?"),
        (json!({"line": 2, "condition": "core[0]"}), "bad condition: `ADD.AB #4, $3` is not a number"),
        (json!({"line": 2, "hitCondition": "often"}), "bad hit count `often`"),
        (json!({"line": 2, "logMessage": "x".repeat(1001)}), "a log message can have at most 1,000 characters"),
        (json!({"line": 2, "logMessage": "{pc"}), "bad log message: a `{` has no `}`"),
    ] {
        let set = client.set_breakpoints("a.red", json!([breakpoint]));
        assert_eq!(set[0]["verified"], false);
        assert!(set[0]["message"].as_str().unwrap().starts_with(expected), "{set}");
    }
    assert_eq!(
        client.set_breakpoints("a.red", json!([{"line": 2, "condition": "1 / (cycle * (cycle - 6))"}]))[0]["verified"],
        true
    );
    assert_eq!(client.go("continue")["text"], "The breakpoint's condition failed: this divides by zero.");
    assert_eq!(client.event("breakpoint")["breakpoint"]["message"], "the condition failed: this divides by zero");
}

#[test]
fn a_flood_of_breakpoints_is_refused_and_a_flood_of_logs_loses_none() {
    let mut client = bomber();
    let flood = json!({"source": {"path": "a.red"}, "breakpoints": vec![json!({"line": 2}); 1001]});
    assert_eq!(client.refusal("setBreakpoints", flood), "at most 1,000 breakpoints can be set");
    client.set_breakpoints("a.red", vec![json!({"line": 3, "logMessage": "!"}); 300].into());
    assert!(stops(&mut client, "continue").is_empty());
    assert_eq!(client.output().matches("!\n").count(), 3000);
}

#[test]
fn labels_addresses_and_marks_stop_too() {
    let mut client = Client::at_entry(&[("a.red", "nop 0\nsecond nop 0\nnop 0\nnop 0\n;break\njmp 0\n")], json!({}));
    let named = client.ask(
        "setFunctionBreakpoints",
        json!({"breakpoints": [{"name": "second"}, {"name": "second+1"}, {"name": "third"}]}),
    );
    assert_eq!(named["breakpoints"][2]["verified"], false);
    client.ask("setInstructionBreakpoints", json!({"breakpoints": [{"instructionReference": "4", "offset": -1}]}));
    for (pc, reason) in
        (1..).zip(["function breakpoint", "function breakpoint", "instruction breakpoint", "breakpoint"])
    {
        assert_eq!((client.go("continue")["reason"].as_str(), client.console("pc")), (Some(reason), pc.to_string()));
    }
}

#[test]
fn breakpoints_follow_copied_code_in_an_opponents_file() {
    let mut client = Client::launched(&[("a.red", IDLER), ("imp.red", "\nmov 0, 1\n")], json!({"seed": 1000}));
    client.set_breakpoints("imp.red", json!([{"line": 2, "hitCondition": "50"}]));
    assert_eq!(client.go("configurationDone")["threadId"], 2);
    assert_eq!((client.place(), client.console("pc")), ("imp.red:2".into(), "1049".into()));
}

#[test]
fn a_watchpoint_stops_after_an_access_and_backwards_before_it() {
    let mut client = bomber();
    let info = client.ask("dataBreakpointInfo", json!({"name": "core[bomb+8]"}));
    assert_eq!(info["description"], "core[11]");
    client.ask("setDataBreakpoints", json!({"breakpoints": [{"dataId": info["dataId"]}]}));
    let stop = client.go("continue");
    assert_eq!(stop["reason"], "data breakpoint");
    assert_eq!(stop["text"], "core[11] was written by Bomber at cycle 5 from a.red:3, and is DAT.F #0, #8.");
    client.console("goto 20");
    client.stopped();
    assert_eq!(client.go("reverseContinue")["reason"], "data breakpoint");
    assert_eq!((client.place(), client.console("core[11]")), ("a.red:3".into(), "DAT.F $0, $0".into()));

    let labels = client.scope("Labels")["variablesReference"].clone();
    let info = client.ask("dataBreakpointInfo", json!({"name": "bomb", "variablesReference": labels}));
    let reads = json!({"dataId": info["dataId"], "accessType": "read", "condition": "cycle > 25"});
    client.ask("setDataBreakpoints", json!({"breakpoints": [reads]}));
    assert_eq!(stops(&mut client, "continue"), [26, 28, 29]);
    assert_eq!(client.ask("dataBreakpointInfo", json!({"name": "core["}))["dataId"], Value::Null);
}

#[test]
fn p_space_can_be_watched() {
    let mut client = Client::at_entry(&[("a.red", "stp #1, #6\nstp #9, #7\njmp 0")], json!({}));
    client.console("watch pspace[7]");
    assert_eq!(client.go("continue")["text"], "pspace[7] was written by a at cycle 2 from a.red:2, and is 9.");
}

#[test]
fn a_hit_count_that_is_set_late_counts_backwards_from_the_start_of_the_run() {
    for (rule, expected) in [("1", vec![1]), ("3", vec![7]), (">= 9", vec![28, 25])] {
        let mut client = bomber();
        client.console("goto end");
        client.stopped();
        client.set_breakpoints("a.red", json!([{"line": 3, "hitCondition": rule}]));
        assert_eq!(stops(&mut client, "reverseContinue"), expected);
    }
    let mut client = bomber();
    client.console("goto end");
    client.stopped();
    client.console("watch bomb hit 2");
    assert_eq!(stops(&mut client, "reverseContinue"), [3]);
}

#[test]
fn an_opponents_names_need_no_frame() {
    let opponent = format!("{BOMBER}back equ 7");
    let mut client = Client::at_entry(&[("a.red", IDLER), ("b.red", &opponent)], json!({"seed": 4000}));
    for (expression, result) in [("bomb", "4003"), ("pc", "0"), ("back", "Idler is at cycle 0, on a.red:2.")] {
        assert_eq!(client.ask("evaluate", json!({"expression": expression}))["result"], result);
    }
    assert_eq!(client.ask("dataBreakpointInfo", json!({"name": "core[bomb+1]"}))["description"], "core[4004]");
}

#[test]
fn a_counter_cannot_be_watched_and_a_mistake_quotes_the_word_as_typed() {
    let mut client = bomber();
    for counter in ["cycle", "processes"] {
        assert_eq!(client.ask("dataBreakpointInfo", json!({"name": counter}))["dataId"], Value::Null);
        assert!(client.console_error(&format!("watch {counter}")).contains("is a count, not a cell"));
    }
    for word in ["pc", "bomb"] {
        assert_eq!(client.console_error(&format!("print {word}")), format!("expected an operator before `{word}`"));
    }
}
