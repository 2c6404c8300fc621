//! A lesson's file in an editor that has no view for the course.

use serde_json::json;

use super::at;
use super::desk::{Desk, uri};

const START: &str = ";lesson first-imp\nunused mov 0, 0\n";

#[test]
fn goals_are_judged_as_one_types_and_hints_stay_in_the_hover() {
    let mut desk = Desk::with(&[("a.red", START)]);
    desk.open("a.red", START);
    desk.finish_tasks();
    assert_eq!(desk.codes("a.red"), ["goal-not-met", "goal-not-met"]);

    let hint = desk.ask("workspace/executeCommand", json!({"command": "corelab.hint", "arguments": [uri("a.red")]}));
    assert!(hint.as_str().unwrap().ends_with("already does that job?"), "{hint}");
    let hover = desk.ask("textDocument/hover", at(&uri("a.red"), 0, 3))["contents"]["value"].to_string();
    assert!(hover.contains("**Hint 1.**") && !hover.contains("**Hint 2.**"), "{hover}");

    desk.save("a.red", &START.replace("0, 0", "0, 1"));
    desk.finish_tasks();
    assert_eq!(desk.codes("a.red"), ["lesson-solved"]);
    assert_eq!(desk.ask("corelab/course", json!({}))["lessons"][5]["solved"], true);
    assert_eq!(desk.lenses("a.red"), ["Run", "Debug", "Show the lesson", "History"]);
}

#[test]
fn a_plain_launch_is_of_a_goal_but_a_lost_round_stays_one() {
    let mut desk = Desk::with(&[("a.red", START)]);
    let plain = desk.ask("corelab/tryLaunch", json!({"launch": {"program": "/w/a.red"}}));
    assert_eq!(plain, json!({"task": "failing", "stopAt": 0}));
    let lost = desk.ask("corelab/tryLaunch", json!({"launch": {"program": "/w/a.red", "round": "lost"}}));
    assert_eq!(lost["opponents"].as_array().map(Vec::len), Some(1), "{lost}");
}
