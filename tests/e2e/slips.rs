//! Warnings that are proved by experiment, and the one-word changes that mend them.

use serde_json::Value;

use crate::claims::claiming;
use crate::profile::QUICKSCAN;
use crate::support::Sandbox;

fn found(text: &str, code: &str) -> Vec<Value> {
    let mut checked = Sandbox::with(&[("w.red", text)]).run(&["check", "--json", "w.red"]).exits(0).json();
    checked["diagnostics"].take().as_array().unwrap().iter().filter(|found| found["code"] == code).cloned().collect()
}

fn help(text: &str, code: &str) -> String {
    found(text, code)[0]["help"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn each_kind_of_slip_in_a_decoder_is_found_and_undone() {
    let right = QUICKSCAN.replace("add.a #", "add.ab #");
    assert_eq!(found(&right, "missed-scan"), [Value::Null; 0]);
    for (word, slip, line) in [
        ("two  add.ab", "two  add.a", "`two add.ab #1000, aim` on line 10"),
        ("two  add.ab", "two  sub.ab", "`two add.ab #1000, aim` on line 10"),
        ("bomb, @aim", "bomb, *aim", "`one mov bomb, @aim` on line 11"),
        ("jmn.f three", "jmn.f two", "`jmn.f three, look+3000` on line 5"),
        ("0, look+1000", "0, look+1050", "`aim dat 0, look+1000` on line 13"),
        ("0, look+1000", "0, look-1000", "`aim dat 0, look+1000` on line 13"),
    ] {
        let help = help(&right.replace(word, slip), "missed-scan");
        assert!(help.ends_with(&format!("with {line}, every scan hits")), "{slip}: {help}");
    }
}

#[test]
fn one_bomb_must_land_close_and_a_row_on_both_sides() {
    let misses = |bombs: &[i32]| {
        let attack: String = bombs.iter().map(|off| format!("mov bomb, look+1000{off:+}\n")).collect();
        !found(&format!("look jmz.f idle, look+1000\n{attack}idle jmp 0\nbomb dat 1, 1\n"), "missed-scan").is_empty()
    };
    assert_eq!([&[4][..], &[19], &[-19, 19], &[10, 15], &[]].map(misses), [false, true, false, true, false]);
}

#[test]
fn a_loop_that_attacks_none_of_its_finds_is_warned() {
    let scanner = "top add #310, ptr\njmz.f top, @ptr\nmov bomb, AIM\njmp top\nptr dat 0, 0\nbomb dat 1, 1\n";
    assert_eq!(found(&scanner.replace("AIM", "@ptr"), "missed-scan"), [Value::Null; 0]);
    assert!(help(&scanner.replace("AIM", "@bomb"), "missed-scan").contains("`mov bomb, @ptr` on line 3"));
}

#[test]
fn a_failed_claim_gets_a_change_that_leaves_the_warrior_its_teeth() {
    let dwarf = ";redcode-nano\ntop add #4, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #2\n";
    let help = help(&claiming(dwarf, &["survives"]), "expectation-failed");
    assert!(help.ends_with("this claim holds"), "{help}");
    let (code, line) = help.strip_prefix("with `").unwrap().split_once("` on line ").unwrap();
    let mut lines = Vec::from_iter(dwarf.lines());
    lines[line[..1].parse::<usize>().unwrap() - 1] = code;
    let sandbox =
        Sandbox::with(&[("w.red", &claiming(&(lines.join("\n") + "\n"), &["survives", "writes core[30..50]"]))]);
    sandbox.run(&["test", "w.red"]).exits(0);

    assert_eq!(self::help(&claiming("jmp 0\n", &["at 1: processes == 9"]), "expectation-failed"), "");
}

#[test]
fn a_self_hit_that_costs_points_is_a_warning_and_one_that_is_meant_is_not() {
    let stone = ";redcode-tiny\nspl idle\ntop add #STEP, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #0\nidle jmp 0\n";
    let warning = &found(&stone.replace("STEP", "47"), "broken-loop")[0];
    assert_eq!((&warning["severity"], &warning["line"]), (&"warning".into(), &5.into()));
    assert!(warning["help"].as_str().unwrap().contains("points more"), "{warning}");
    // Its loop only counts, and ending that starts its one weapon.
    let meant = ";redcode-tiny\ntop add #80, ptr\nptr mov go, last\nlast jmp top\n\
                 sweep mov bomb, >bomb\ndjn sweep, #780\njmp 0\ngo nop 0\nbomb dat 0, 4\n";
    assert_eq!(found(meant, "broken-loop"), [Value::Null; 0]);
    let sandbox = Sandbox::with(&[("w.red", meant)]);
    assert_eq!(sandbox.run(&["profile", "--json", "w.red"]).json()["lines"][2]["self_hit"]["telling"], true);
}

#[test]
fn a_claim_with_a_deadline_gets_its_slip_undone() {
    let scanner = include_str!("../../examples/lookout.red").replace(">eye", "<eye");
    assert!(help(&scanner, "expectation-failed").contains("`sweep mov.i paint, >eye`"));
}

#[test]
fn of_the_changes_that_make_a_scan_hit_the_one_that_scores_is_offered() {
    let scanner = include_str!("../../examples/lookout.red").replace(";expect", ";");
    for slip in ["}eye", ">look"] {
        assert!(help(&scanner.replace(">eye", slip), "missed-scan").contains("`sweep mov.i paint, >eye`"), "{slip}");
    }
}

#[test]
fn the_wrong_constant_is_found_and_so_is_a_quickscan_that_never_attacks() {
    let right = QUICKSCAN.replace("add.a #", "add.ab #").replace("#1000", "#apart");
    let slipped = right.replacen("#apart", "#step", 1).replacen('\n', "\napart equ 1000\nstep equ 300\n", 1);
    assert!(help(&slipped, "missed-scan").contains("#apart"));

    let scans = "i for 12\nseq.i 400*i, 400*i+200\nmov.MOD #400*i+2*i-26, found\nrof\n\
                 found jmz.b found, #0\nmov bomb, @found\njmp 0\nbomb dat 1, 1\n";
    assert!(
        help(&scans.replace("MOD", "a"), "missed-scan").starts_with("the quickscan would attack a target in 0 of the")
    );
}

#[test]
fn a_loop_that_an_spl_keeps_half_alive_is_still_broken() {
    let stone = "spl #0, #0\ntop add #421, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #0\n";
    assert_eq!(found(stone, "broken-loop")[0]["line"], 4);
}
