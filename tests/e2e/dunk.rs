use serde_json::json;

use crate::support::Sandbox;

const TASKS: &str = ";task G1=5 G2=0 R1=1 R2=4 BB=5\n;task G1=2 G2=0 R1=4 R2=1 BB=2\n";

fn with_program(program: &str) -> Sandbox {
    Sandbox::with(&[("a.dunk", &format!("{TASKS}{program}"))])
}

#[test]
fn run_says_where_and_why_each_task_ended() {
    let sandbox = with_program("IC\nMV G1,7");
    let report = sandbox.run(&["run", "--json", "a.dunk"]).exits(1).json();
    assert_eq!((&report["passed"], &report["tasks"][0]["outcome"]), (&json!(false), &json!("scored")));
    assert_eq!(
        report["tasks"][1],
        json!({
            "task": 2, "task_line": 2, "start": {"G1": 2, "G2": 0, "R1": 4, "R2": 1, "BB": 2},
            "outcome": "stolen", "steps": 2, "address": 1, "line": 4,
            "message": "R1 at 4 takes the ball as G1 runs from 2 to 7",
            "registers": {"D0": 1, "D1": 0, "D2": 0, "G1": 2, "G2": 0, "R1": 4, "R2": 1, "BB": 2},
        })
    );
    sandbox.run(&["run", "--task", "1", "a.dunk"]).exits(0);
    assert!(sandbox.run(&["run", "--task", "3", "a.dunk"]).exits(2).stderr.contains("this file has 2 tasks"));
}

#[test]
fn only_run_and_solve_need_a_task() {
    let sandbox = Sandbox::with(&[("A.DUNK", "top: gb d0,top\nmv g1,7")]);
    for command in ["run", "solve"] {
        assert!(sandbox.run(&[command, "A.DUNK"]).exits(1).stderr.contains(";task G1=0 G2=2 R1=1 R2=4 BB=0"));
    }
    assert_eq!(sandbox.run(&["asm", "A.DUNK"]).exits(0).stdout, "00: GB 00,D0\n01: MV G1,07\n");
    assert_eq!(sandbox.run(&["verify", "--json", "A.DUNK"]).exits(0).json()["starts"], 3360);
}

#[test]
fn the_starts_that_verify_shows_fail_in_that_way_when_pasted() {
    let program = "GB 0,1\nMV G1,7\n";
    let sandbox = Sandbox::with(&[("a.dunk", program)]);
    let shown = sandbox.run(&["verify", "a.dunk"]).exits(0).stdout;
    sandbox.write("a.dunk", format!("{program}{}", shown.split_once("\n\n").unwrap().1));
    let report = sandbox.run(&["run", "--json", "a.dunk"]).exits(1).json();
    let outcomes: Vec<_> = report["tasks"].as_array().unwrap().iter().map(|task| &task["outcome"]).collect();
    assert_eq!(outcomes, ["missed", "stolen", "collision", "endless"]);
}

#[test]
fn a_solution_passes_when_pasted_and_a_broken_attempt_is_no_obstacle() {
    let sandbox = with_program("MV R1,9");
    let answer = sandbox.run(&["solve", "--json", "a.dunk"]).exits(0).json();
    assert_eq!(answer, json!({"program": ["MV G2,07", "PS"], "minimal": true, "at_least": 2}));
    with_program(&sandbox.run(&["solve", "a.dunk"]).exits(0).stdout).run(&["run", "a.dunk"]).exits(0);
}

#[test]
fn solve_claims_no_more_than_it_has_proved() {
    let solve = |text: &str, limit: &str| {
        Sandbox::new().run_with_input(&["solve", "--json", "--lang", "dunk", "--time-limit", limit, "-"], text)
    };
    let hurried = solve(";level final", "0").exits(0).json();
    assert!(hurried["minimal"] == false && hurried["program"].is_array());
    let cramped = solve(";level relay\n;lines 2", "60").exits(1).json();
    assert_eq!(cramped["reason"], "no program within `;lines 2` passes every task; there is one of 3 lines");
    let hopeless = solve(";task G1=0 G2=1 R1=2 R2=7 BB=0", "60").exits(1).json();
    assert_eq!(hopeless["reason"], "task 1 cannot be won: R2 stands at the basket, position 7, and never moves");
    for absurd in ["NaN", "1e99", "soon"] {
        solve(TASKS, absurd).exits(2);
    }
}

#[test]
fn a_level_file_can_be_shown_and_played() {
    let level = format!(";name Mine\n;par 3\n{TASKS}");
    let sandbox = Sandbox::with(&[("court/mine.dunk", &level), ("court/a.dunk", ";level mine.dunk\nMV G2,7\nPS")]);
    assert!(sandbox.run(&["levels", "court/mine.dunk"]).exits(0).stdout.starts_with("Mine (2 tasks, par 3)"));
    assert!(sandbox.run(&["run", "court/a.dunk"]).exits(0).stdout.ends_with("Passed with 2 lines, 1 under par.\n"));
    assert!(sandbox.run(&["levels", "--json"]).exits(0).json()["levels"].as_array().unwrap().len() >= 12);
    assert!(sandbox.run(&["levels", "rely"]).exits(2).stderr.contains("did you mean `relay`?"));
}

#[test]
fn a_hint_is_one_step_from_the_files_own_program() {
    let hint = |text: &str| Sandbox::new().run_with_input(&["solve", "--hint", "--json", "--lang", "dunk", "-"], text);
    assert_eq!(
        hint(";level relay\n\nMV G1,7").exits(0).json(),
        json!({
            "passed": false,
            "hint": {"action": "insert", "address": 0, "line": 3, "instruction": "PS", "changes_left": 1},
            "message": "Insert `PS` before `MV G1,7` on line 3. With 1 more change it can then score in every task.",
        })
    );
    let done = hint(";level assist\nPS").exits(0).json();
    assert!(done["passed"] == true && done["hint"].is_null());
    assert!(hint(";task G1=0 G2=1 R1=2 R2=7 BB=0").exits(1).json()["hint"].is_null());
    assert!(hint(";level relay\nMV R1,7").exits(1).stderr.contains("R1"));
    assert!(hint("PS").exits(1).stderr.contains("no task"));
    Sandbox::with(&[("a.disco", "board\npo")]).run(&["solve", "--hint", "a.disco"]).exits(2);
}

#[test]
fn a_hint_leads_to_the_solution_in_a_level_file_even_with_no_time_to_search() {
    let level = format!("{TASKS}DC\nMV G2,D0\nPS\n;lines 3");
    let sandbox = Sandbox::with(&[("mine.dunk", &level), ("a.dunk", ";level mine\nDC\nMV G2,D0")]);
    let shown = sandbox.run(&["solve", "--hint", "--time-limit", "0", "a.dunk"]).exits(0).stdout;
    assert_eq!(shown, "Add `PS` after `MV G2,D0` on line 3. Then it scores in every task.\n");
}
