//! A search runs by the clock, so these have slips that the first few rounds reveal. `crates/search/tests` has the rest.

use serde_json::json;

use super::{BOMBER, refuses, run, warriors};

const SEARCH: &str = "--against hill/duck.red --time-limit 4";

fn with_slip() -> String {
    BOMBER.replace("40", "12").replace("jmp top", "jmp top+1")
}

#[test]
fn the_slip_is_shown_with_its_points_and_what_it_did() {
    let sandbox = warriors();
    sandbox.write("w.red", with_slip());
    let said = run(&sandbox, &format!("improve w.red {SEARCH}")).exits(0).stdout;
    let (shown, copy) = said.split_once(" The improved warrior is in ").unwrap();
    insta::assert_snapshot!(shown);
    assert_eq!(sandbox.read(copy.split(". Add --write").next().unwrap()), BOMBER.replace("40", "12"));
    assert_eq!(sandbox.read("w.red"), with_slip());
}

#[test]
fn write_changes_only_that_line_of_a_file_as_it_was_saved() {
    let sandbox = warriors();
    let saved = |text: &str| [b"; caf\xe9\r\n", text.replace('\n', "\r\n").as_bytes()].concat();
    let path = sandbox.write("w.red", saved(&with_slip()));
    let found = run(&sandbox, &format!("improve w.red --write --json {SEARCH}")).exits(0).json();
    assert_eq!(
        found["edits"],
        json!([{"line": 7, "old": "        jmp top+1", "new": "        jmp top", "gain": found["gain"], "change": 0}])
    );
    assert_eq!(std::fs::read(path).unwrap(), saved(&BOMBER.replace("40", "12")));
}

#[test]
fn with_no_gain_the_source_is_the_old_text() {
    let found =
        run(&warriors(), "improve fine.red --write --json --against hill/duck.red --time-limit 0.5").exits(0).json();
    let keys = ["confirmed", "written", "edits", "gain", "source"].map(|key| found[key].clone());
    assert_eq!(json!(keys), json!([false, false, [], 0.0, warriors().read("fine.red")]));
}

#[test]
fn each_line_has_its_worth() {
    insta::assert_snapshot!(run(&warriors(), "worth fine.red --against hill --time-limit 60").exits(0).stdout);
}

#[test]
fn a_brief_bench_is_a_few_lines() {
    insta::assert_snapshot!(run(&warriors(), "bench bomber.red --against hill --brief").exits(0).stdout);
}

#[test]
fn bad_requests_say_what_is_wrong() {
    let sandbox = warriors();
    sandbox.write("empty.red", "");
    refuses(&sandbox, "improve broken.red", 1, "mvo");
    refuses(&sandbox, "improve empty.red", 1, "has no instructions");
    refuses(&sandbox, "improve fine.red --objective fame", 2, "write points, wins or worst");
    refuses(&sandbox, "improve fine.red --time-limit 0", 2, "above zero");
    refuses(&sandbox, "improve fine.red --add wings", 2, "the parts are spl, stream");
    refuses(
        &sandbox,
        "improve fine.red --add quickscan",
        1,
        "cannot add a quickscan: either the warrior has that already, or it lacks room for 24 more instructions",
    );
}

#[test]
fn the_guides_warrior_and_commands_are_real() {
    let sandbox = warriors();
    let guide = run(&sandbox, "guide").exits(0).stdout;
    sandbox.write("w.red", guide.split("```redcode\n").nth(1).unwrap().split("```").next().unwrap());
    assert_eq!(run(&sandbox, "check w.red --json").exits(0).json()["diagnostics"], json!([]));
    for command in guide.split('`').filter_map(|quoted| quoted.strip_prefix("corelab ")) {
        let help = run(&sandbox, &format!("{} --help", command.split(' ').next().unwrap())).exits(0).stdout;
        assert!(command.split(' ').filter(|word| word.starts_with("--")).all(|flag| help.contains(flag)), "{command}");
    }
}
