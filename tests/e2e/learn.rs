//! The course on the command line.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn a_lesson_is_started_tested_and_solved() {
    let sandbox = Sandbox::new();
    let mut said = sandbox.run(&["learn", "first-imp"]).exits(0).stdout;
    said += &sandbox.run(&["test", "first-imp.red"]).exits(1).stdout;
    said += &sandbox.run(&["learn", "first-imp", "--hint"]).exits(0).stdout;
    let entry = || sandbox.run(&["learn", "--json"]).exits(0).json()["lessons"][5].clone();
    assert_eq!([&entry()["name"], &entry()["solved"]], [&json!("first-imp"), &json!(false)]);

    sandbox.write("first-imp.red", ";lesson first-imp\nmov 0, 1\n");
    said += &sandbox.run(&["test", "first-imp.red"]).exits(0).stdout;
    said += &sandbox.run(&["learn", "6", "--cycle", "2"]).exits(0).stdout;
    insta::assert_snapshot!(said + &sandbox.run(&["learn"]).exits(0).stdout);
    assert_eq!(entry()["solved"], true);
}

#[test]
fn starting_a_lesson_never_overwrites_a_file() {
    for text in ["", "jmp 0 ; nothing to do with the course\n", ";lesson stone\nmvo 0, 1\n"] {
        let sandbox = Sandbox::with(&[("stone.red", text)]);
        let said = sandbox.run(&["learn", "stone"]).exits(0).stdout;
        assert!(said.contains("left as it is") || said.contains("as you left it"), "{said}");
        assert_eq!(sandbox.read("stone.red"), text);
    }
}

#[test]
fn a_misspelt_lesson_is_named_and_never_passes() {
    let sandbox =
        Sandbox::with(&[("a.red", ";lesson frist-imp\nmov 0, 1\n"), ("b.red", ";lesson learnt: be small\njmp 0\n")]);
    assert!(sandbox.run(&["learn", "frist-imp"]).exits(2).stderr.contains("did you mean `first-imp`?"));
    assert!(sandbox.run(&["test", "a.red"]).exits(1).stdout.contains("did you mean `first-imp`?"));
    assert!(!sandbox.run(&["check", "b.red"]).exits(0).stdout.contains("lesson"));
}

#[test]
fn the_command_that_a_test_offers_plants_the_target_and_starts_before_any_breakpoint() {
    let sandbox = Sandbox::new();
    sandbox.run(&["learn", "bug-missed-target.red"]).exits(0);
    let said = sandbox.run(&["test", "bug-missed-target.red"]).exits(1).stdout;
    let command = said.lines().find_map(|line| line.strip_prefix("To debug it: corelab ")).unwrap();
    let session = sandbox.run_with_input(&Vec::from_iter(command.split(' ')), "break throw\ncontinue\nlook.b\n");
    assert_eq!(session.exits(0).stdout.lines().last(), Some("35"));
}

#[test]
fn a_goal_is_debugged_where_it_fails_whatever_the_configuration_says() {
    let sandbox = Sandbox::with(&[("corelab.toml", "hill = \"nano\"\n")]);
    sandbox.run(&["learn", "bug-wrong-field"]).exits(0);
    let session =
        sandbox.run_with_input(&["debug", "bug-wrong-field.red", "--task", "failing"], "why\n").exits(0).stdout;
    assert!(session.contains("died at cycle 36"), "{session}");
    assert!(sandbox.run(&["why", "bug-wrong-field.red", "--task", "9"]).exits(1).stderr.contains("there is no goal 9"));
}
