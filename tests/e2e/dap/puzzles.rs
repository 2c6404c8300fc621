//! What is particular to debugging Dunk and the grid puzzles.

use serde_json::json;

use super::client::Client;

const TASKS: &str = ";task G1=5 G2=0 R1=1 R2=4 BB=5\n;task G1=2 G2=0 R1=4 R2=1 BB=2\n";

fn on_task_two(program: &str) -> Client {
    Client::at_entry(&[("a.dunk", &format!("{TASKS}{program}"))], json!({"task": 2}))
}

#[test]
fn a_steal_a_collision_and_an_endless_loop_each_stop_with_their_reason() {
    for (program, line, reason) in [
        ("IC\nMV G1,7\nPS", 4, "stolen at line 4: R1 at 4 takes the ball as G1 runs from 2 to 7"),
        ("MV G2,R2", 3, "collision at line 3: G2 runs from 0 into R2 at 1"),
        ("PS\nGO 0", 4, "endless at line 4: everything is just as it was 4 steps ago"),
    ] {
        let mut client = on_task_two(program);
        let stop = client.go("continue");
        assert!(stop["reason"] == "exception" && stop.to_string().contains(reason), "{stop}");
        assert_eq!(client.place(), format!("a.dunk:{line}"));
    }
}

#[test]
fn an_edit_keeps_the_court_legal_and_changes_the_ending() {
    let mut client = on_task_two("MV G1,7");
    for (edit, refusal) in [("G1 = 4", "R1 already stands at 4"), ("BB = 1", "with G1 or G2"), ("D0 = 8", "0 to 7")] {
        assert!(client.console_error(&format!("set {edit}")).contains(refusal));
    }
    client.console("set G1 = 5");
    let court = client.variables("Court", json!({})).join("\n");
    assert!(court.contains("G2 R2 . . R1 G1* . .") && court.contains("G1 becomes 7, BB becomes 7"), "{court}");
    assert_ne!(client.go("next")["reason"], "exception");
    assert!(client.console("why").contains("scored"));
}

#[test]
fn a_seed_decides_progames_dice_and_going_back_keeps_them() {
    let column_after_one_input = |seed: u64| {
        let file = ("a.progame", "level 2\nstart 7,5\ntarget 6,8\ninputs 2 4 0 4");
        let mut client = Client::at_entry(&[file], json!({"seed": seed}));
        client.go("next");
        let column = client.console("column");
        client.go("stepBack");
        client.go("next");
        assert_eq!(client.console("column"), column);
        column
    };
    let columns: Vec<String> = (0..6).map(column_after_one_input).collect();
    assert!(columns.contains(&"4".into()) && columns.contains(&"6".into()));
    assert_eq!(column_after_one_input(3), columns[3]);
}

#[test]
fn disco_stops_at_a_breakpoint_and_when_the_moves_run_out() {
    let mut client = Client::at_entry(&[("a.disco", "board\np...o\nmoves\nRR\nR\n")], json!({}));
    client.set_breakpoints("a.disco", json!([{"line": 5}]));
    assert_eq!(client.go("continue")["reason"], "breakpoint");
    assert!(client.variables("Board", json!({}))[0].contains("..p.o"));
    assert!(client.go("continue").to_string().contains("not won after 3 moves"));
}

#[test]
fn a_break_comment_stops_every_puzzle_at_its_next_instruction() {
    let dunk = format!("{TASKS}IC ;break\n  ;BREAK\n\nDC\n;break");
    for (file, place) in
        [(("a.dunk", dunk.as_str()), "a.dunk:6"), (("a.disco", "board\np...o\nmoves\nR\n;break\nRR\n"), "a.disco:6")]
    {
        let mut client = Client::launched(&[file], json!({}));
        assert_eq!(client.go("configurationDone")["reason"], "breakpoint");
        assert_eq!((client.place(), client.console("cycle")), (place.into(), "1".into()));
    }
}
