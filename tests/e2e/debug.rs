//! `corelab debug`, from a pipe.

use crate::support::{Ran, Sandbox, repository};

fn debug(files: &[&str], flags: &[&str], script: &str) -> Ran {
    let paths: Vec<_> =
        files.iter().map(|name| repository().join("examples").join(name).display().to_string()).collect();
    let words = ["debug"].into_iter().chain(paths.iter().map(String::as_str)).chain(flags.iter().copied());
    Sandbox::new().run_with_input(&words.collect::<Vec<_>>(), script)
}

#[test]
fn an_expression_prints_its_value_alone_and_a_failed_command_fails_the_script() {
    assert_eq!(
        debug(&["pebble.red"], &["-D", "step=8"], "\u{feff}step\r\n\n; a remark\ncycle").exits(0).stdout,
        "8\n0\n"
    );
    let ran = debug(&["pebble.red"], &[], "stpe\nstep\nquit\nstep\n").exits(1);
    assert_eq!([ran.stdout, ran.stderr], ["3044\n", "error: `stpe` is not defined; did you mean `step`?\n"]);
}

#[test]
fn a_trace_shows_each_effect_and_ends_at_a_stop() {
    let script = "trace 2\nthread 2\ntrace 1\nthread 1\nbreak aim\ntrace 9\nlist core[aim..bomb]\n";
    let traces = [
        debug(&["pebble.red", "ripple.red"], &["--seed", "4000"], script),
        debug(&["turnover.dunk"], &["--task", "failing"], "trace 9"),
    ];
    insta::assert_snapshot!(traces.map(|ran| ran.exits(0).stdout).join("\n"));
}

#[test]
fn why_tells_the_whole_story_and_goes_on_from_the_kill() {
    let script = "continue\nwhy\nwhy\nwhy 2\nwhy\n";
    insta::assert_snapshot!(
        debug(&["ripple.red", "lookout.red"], &["--seed", "4000", "--round", "2"], script).exits(0).stdout
    );
}

#[test]
fn why_turns_to_the_warrior_that_it_blames() {
    let said = debug(&["ripple.red", "lookout.red"], &["--seed", "4000", "--round", "2"], "continue\nwhy\ntrace 1\n")
        .exits(0)
        .stdout;
    assert!(said.lines().last().unwrap().starts_with(" 50331  lookout.red:14"), "{said}");
}

#[test]
fn the_self_filter_passes_over_abandoned_code() {
    let said = debug(&["late-bloomer.red"], &[], "catch self\ncontinue\n").exits(0).stdout;
    assert!(said.contains("core[2008] is now DAT.F #0, #4, changed by Late Bloomer at cycle 2537"), "{said}");
}

#[test]
fn going_back_in_a_large_core_gives_the_moments_that_going_forwards_did() {
    let script = "goto 39998\nbomb.b\ngoto 40003\nbomb.b\nback 5\nbomb.b\nset bomb.b = 1\ngoto 40003\nback 5\nbomb.b\n";
    let said = debug(&["pebble.red"], &["--core-size", "200000"], script).exits(0).stdout;
    let values: Vec<u64> = said.lines().filter_map(|line| line.parse().ok()).collect();
    assert_eq!(values, [13_333 * 3044 % 200_000, 13_335 * 3044 % 200_000, 13_333 * 3044 % 200_000, 1]);
}

#[test]
fn why_turns_however_it_is_spelt() {
    let next_address = |why| {
        let script = format!("continue\n{why}\npc\n");
        debug(&["ripple.red", "lookout.red"], &["--seed", "4000", "--round", "2"], &script).exits(0).stdout
    };
    for why in [":why", "WHY"] {
        assert!(next_address(why).ends_with("\n3401\n"), "{why}");
    }
}
