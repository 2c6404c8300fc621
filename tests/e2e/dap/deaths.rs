use serde_json::{Value, json};

use super::client::Client;
use super::{BOMBER, IDLER};

/// The bomber's hundredth bomb lands on the idler's first line.
fn duel() -> Client {
    Client::launched(&[("idler.red", IDLER), ("bomber.red", BOMBER)], json!({"seed": 7597}))
}

#[test]
fn a_death_names_the_cell_the_writer_the_cycle_and_the_line() {
    let mut client = duel();
    let stop = client.go("configurationDone");
    let sentence = "Bomber wins the round. Idler died at cycle 301 when it ran DAT.F #0, #400 in core[0] (idler.red:2), written by Bomber at cycle 299 from bomber.red:3.";
    assert_eq!((&stop["reason"], &stop["threadId"], &stop["text"]), (&json!("exception"), &json!(1), &json!(sentence)));
    assert_eq!(client.ask("exceptionInfo", json!({"threadId": 1}))["description"], sentence);
    assert_eq!((client.console("cycle"), client.console("processes")), ("301".into(), "0".into()));
    let names: Vec<_> = client.frames().iter().map(|frame| frame["name"].clone()).collect();
    assert_eq!(names, ["DAT.F #0, #400", "in place of NOP.F $0, $0", "cause: Bomber at cycle 299"]);
    client.ask("continue", json!({"threadId": 1}));
    client.event("terminated");
    assert!(client.output().ends_with("Bomber wins the round after 301 cycles: it is the only warrior left alive.\n"));
}

#[test]
fn one_command_goes_back_to_the_fatal_write() {
    let ways: [fn(&mut Client) -> Value; 3] = [
        |client| client.console("why").into(),
        |client| client.ask("corelab/why", json!({})),
        |client| {
            let cause = client.frames().pop().unwrap();
            client.ask("restartFrame", json!({"frameId": cause["id"]}))
        },
    ];
    for way in ways {
        let mut client = duel();
        client.go("configurationDone");
        way(&mut client);
        assert_eq!(client.stopped()["threadId"], 2);
        assert_eq!((client.place(), client.console("cycle")), ("bomber.red:3".into(), "298".into()));
        assert_eq!(client.console("core[wait]"), "NOP.F $0, $0");
    }
}

#[test]
fn each_way_of_dying_has_its_sentence() {
    for (text, sentence) in [
        (
            "dat 1",
            "a died at cycle 1 when it ran DAT.F #0, $1 in core[0] (a.red:1), which is part of the code as it was loaded. The warrior starts there.",
        ),
        (
            "nop 0\njmp 50",
            "a died at cycle 3 when it ran DAT.F $0, $0 in core[51], which is empty core. The process came from a.red:2 at cycle 2.",
        ),
        (
            "sub #1, n\ndiv n, #5\nn dat 0, 1",
            "a died at cycle 2 when it ran DIV.B $1, #5 in core[1] (a.red:2), dividing by the zero in core[2], written by a at cycle 1 from a.red:1.",
        ),
        // The decrement that came after the bomb is not what killed it.
        (
            "mov 3, 2\nnop <1\nnop 0\ndat 7, 7",
            "a died at cycle 3 when it ran DAT.F $7, $6 in core[2] (a.red:3), whose numbers had changed since it was written by a at cycle 1 from a.red:1.",
        ),
    ] {
        assert_eq!(Client::launched(&[("a.red", text)], json!({})).go("configurationDone")["text"], sentence);
    }
}

#[test]
fn filters_choose_the_stops_in_both_directions() {
    let mut client = duel();
    client.ask("setExceptionBreakpoints", json!({"filters": ["overwrite", "end"]}));
    let change = "Idler's code in core[0] (idler.red:2) is now DAT.F #0, #400, changed by Bomber at cycle 299 from bomber.red:3.";
    assert_eq!(client.go("configurationDone")["text"], change);
    assert_eq!(client.go("continue")["reason"], "end");
    assert_eq!(client.go("reverseContinue")["text"], change);
    assert_eq!(client.go("reverseContinue")["reason"], "entry");

    let mut client = Client::launched(&[("a.red", "spl 2\njmp 0\ndat 0")], json!({}));
    client.ask("setExceptionBreakpoints", json!({"filters": ["process"]}));
    assert!(client.go("configurationDone")["text"].as_str().unwrap().starts_with("A process of a died at cycle 3 "));
}

#[test]
fn a_cell_with_no_source_shows_as_disassembly() {
    let mut client = Client::launched(&[("a.red", "jmp 50")], json!({}));
    client.go("configurationDone");
    let frame = client.frames().remove(0);
    let listing =
        client.ask("source", json!({"source": frame["source"], "sourceReference": frame["source"]["sourceReference"]}));
    let line = listing["content"].as_str().unwrap().lines().nth(frame["line"].as_u64().unwrap() as usize - 1).unwrap();
    assert_eq!(line.split_whitespace().collect::<Vec<_>>(), ["=>", "50", "DAT.F", "$0,", "$0"]);

    let reference = &frame["instructionPointerReference"];
    let page = client
        .ask("disassemble", json!({"memoryReference": reference, "instructionOffset": -51, "instructionCount": 3}));
    let [before, first, second] = &page["instructions"].as_array().unwrap()[..] else { panic!("{page}") };
    assert_eq!(before["presentationHint"], "invalid");
    assert_eq!((&first["instruction"], &first["line"]), (&json!("JMP.B $50, $0"), &json!(1)));
    assert_eq!(second, &json!({"address": "1", "instruction": "DAT.F $0, $0"}));
}

#[test]
fn asking_why_again_leaves_a_loop_whose_instructions_share_a_pointer() {
    let clear = "gate dat 0, 0\nbomb dat 1, 1\nstart add #20, gate\nlap mov bomb, >gate\ndjn.f lap, >gate\nend start";
    let mut client = Client::at_entry(&[("a.red", "jmp 0"), ("b.red", clear)], json!({"seed": 4000}));
    client.go("continue");
    let arrivals = [(); 3].map(|()| client.console("why").lines().last().unwrap().to_owned());
    assert!(arrivals[2].starts_with("Went back to just before cycle 1 of"), "{arrivals:?}");
}

#[test]
fn an_imp_that_steps_onto_its_own_code_is_no_self_hit() {
    let mut client = Client::at_entry(&[("a.red", "mov.i #0, 1\nnop 0")], json!({"cycles": 50}));
    client.console("catch self on");
    client.console("forward 9");
    assert_ne!(client.stopped()["reason"], "exception");
}
