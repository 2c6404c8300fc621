//! P-space, across rounds.

use serde_json::json;

use crate::support::Sandbox;

/// It counts its rounds, and dies in every third.
const COUNTER: &str = "\
      ldp.ab #7, n
      add.ab #1, n
      stp.b  n, #7
      mod.ab #3, n
      jmz    n, n
wait  jmp    0
n     dat    0, 0
";

/// After a loss it jumps one line too far.
const SWITCHER: &str = "\
      ldp.ab #0, last
      jmz    paper+1, last
stone jmp    0
paper jmp    0
last  dat    0, 0
";

fn debug(flags: &[&str], script: &str) -> String {
    let sandbox = Sandbox::with(&[("a.red", COUNTER), ("b.red", "jmp 0")]);
    let round = ["debug", "a.red", "b.red", "--seed", "4000", "--cycles", "50", "--rounds", "7"];
    let ran = sandbox.run_with_input(&[&round[..], flags].concat(), script);
    ran.stdout + &ran.stderr
}

#[test]
fn what_a_person_reads() {
    let script = "round\nround 4\nwho pspace[7]\nwho pspace[0]\nwho pspace[9]\nforward 3\nwho pspace[7]\nrounds\nround 0\nrounds 9\n";
    insta::assert_snapshot!(debug(&[], script));
}

#[test]
fn another_round_keeps_the_breakpoints_and_is_the_one_to_reload() {
    let said = debug(&[], "break wait\nround 5\ncontinue\nreload\npspace[7]*1000+cycle\n");
    assert!(said.ends_with("\n5005\n") && said.contains("It runs the same instructions"), "{said}");
}

#[test]
fn a_watchpoint_runs_on_through_the_rounds_and_their_deaths() {
    for watch in ["watch pspace[7] if pspace[7] == 5", "watch pspace[7] hit 5"] {
        let said = debug(&[], &format!("{watch}\ncontinue\n"));
        assert!(
            said.contains("This is now round 5. pspace[7] was written by a at cycle 3 from a.red:3, and is 5."),
            "{said}"
        );
    }
    let said = debug(&[], "watch pspace[9]\ncontinue\nround\n");
    assert!(said.ends_with("time runs out, after 50 cycles.\nThis is round 7 of 7.\n"), "{said}");
    assert!(debug(&[], "watch core[6] if 0\ncontinue\nround\n").ends_with("This is round 1 of 7.\n"));
}

#[test]
fn a_warrior_that_dies_after_a_loss_is_warned_and_that_round_opens() {
    let sandbox = Sandbox::with(&[("w.red", SWITCHER), ("mended.red", &SWITCHER.replace("paper+1", "paper"))]);
    let found = sandbox.run(&["check", "--json", "w.red"]).json()["diagnostics"].take();
    let warning = found.as_array().unwrap().iter().find(|found| found["code"] == "dies-alone").unwrap();
    assert!(
        warning["message"].as_str().unwrap().starts_with("after a loss, with no opponent, the warrior dies at cycle 3")
    );
    assert!(!sandbox.run(&["check", "mended.red"]).stdout.contains("dies-alone"));
    let said = sandbox.run_with_input(&["debug", "w.red", "--after", "loss"], "continue\n").exits(0).stdout;
    assert!(said.contains("died at cycle 3"), "{said}");

    let after = sandbox.run(&["profile", "--json", "mended.red"]).json()["after"].take();
    let parts = Vec::from_iter(after.as_array().unwrap().iter().map(|later| json!([later["ending"], later["part"]])));
    assert_eq!(json!(parts), json!([["win", "stone"], ["tie", "stone"], ["loss", "paper"]]));
}

#[test]
fn a_fault_that_takes_several_rounds_to_show_is_found() {
    let said = Sandbox::with(&[("w.red", COUNTER)]).run(&["check", "w.red"]).stdout;
    assert!(
        said.contains("after 2 wins in a row, with no opponent") && said.contains("--after win --round 3"),
        "{said}"
    );
}
