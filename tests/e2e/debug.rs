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
fn why_tells_the_whole_story_and_goes_on_from_the_blow() {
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
    assert!(said.lines().last().unwrap().starts_with("50,423  lookout.red:14"), "{said}");
}

#[test]
fn the_self_filter_passes_over_abandoned_code() {
    let said = debug(&["late-bloomer.red"], &[], "catch self\ncontinue\n").exits(0).stdout;
    assert!(said.contains("core[2008] is now DAT.F #0, #4, changed by Late Bloomer at cycle 2,537"), "{said}");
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

const CONTINUED: &str =
    "pair equ add #1, \\\n  sum\ntop \\\n  add #5, \\\n  \\\n  sum\npair \\\n  +0\njmp top\nsum dat 0, 0\n";

#[test]
fn a_breakpoint_on_any_line_of_a_continued_instruction_stops_at_that_instruction() {
    for end in ["\n", "\r\n", "\r"] {
        let sandbox = Sandbox::with(&[("a.red", &CONTINUED.replace('\n', end))]);
        for (line, address) in [(2, 1), (3, 0), (5, 0), (6, 0), (8, 1), (9, 2)] {
            let script = format!("forward 3\nbreak {line}\ncontinue\npc\n");
            let said = sandbox.run_with_input(&["debug", "a.red"], &script).exits(0).stdout;
            assert!(said.ends_with(&format!("\n{address}\n")), "line {line}: {said}");
        }
    }
}

#[test]
fn the_commonest_commands_of_cdb_work() {
    let sandbox = Sandbox::with(&[("a.red", "top add #4, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #0\n")]);
    let said = |script| sandbox.run_with_input(&["debug", "a.red"], script).exits(0).stdout;
    assert_eq!(said("step\nbreak 1\nGO\ncycle\n"), said("forward\nbreak 1\ncontinue\ncycle\n"));
    assert_eq!(said("list 0,3\n").lines().count(), 4);
    assert_eq!(
        said("step\nlist top, bomb\nlist ,+2\nlist -1,\nlist 7998,$\n"),
        said("step\nlist 0..3\nlist 1..3\nlist 0..1\nlist 7998..7999\n")
    );
}

#[test]
fn the_other_commands_of_cdb_name_ours() {
    for (typed, ours) in [
        ("step 5", "`forward N`"),
        ("skip 10", "`forward N`"),
        ("untrace 0,$", "`delete ID`"),
        ("trace 0,3", "`break core[X]`"),
        ("reg", "`show processes`"),
        ("l 0,3", "`list 0,3`"),
        ("pspace 1", "`pspace[X]`"),
        ("thread", "`thread N`"),
        ("go~reg", "a line of its own"),
        ("step + gpa", "`gpa` is not defined"),
    ] {
        let said = debug(&["pebble.red"], &[], typed).exits(1).stderr;
        assert!(said.contains(ours), "{typed}: {said}");
    }
    // This warrior has an EQU called `step`.
    assert!(debug(&["pebble.red"], &[], ":step\ncycle\nstep\n").exits(0).stdout.ends_with("\n1\n3044\n"));
}
