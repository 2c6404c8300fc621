use serde_json::Value;

use super::{refuses, run, warriors};
use crate::support::{Sandbox, native};

const CHALLENGE: &str = "challenge fine.red --json --rounds 20 --against hill bomber.red";

fn cache_files(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let is_ours = |path: &std::path::PathBuf| path.extension().is_some_and(|extension| extension == "txt");
    walkdir::WalkDir::new(sandbox.path(""))
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(is_ours)
        .collect()
}

/// The report, and apart from it how many pairs came from the cache.
fn challenge(sandbox: &Sandbox, line: &str) -> (Value, Value) {
    let mut report = run(sandbox, line).exits(0).json();
    let cached = report["pairs_cached"].take();
    (report, cached)
}

#[test]
fn it_says_whether_the_warrior_enters_and_by_how_much() {
    let sandbox = warriors();
    sandbox.write("dud.red", ";redcode-nano\ndat 0");
    let said = ["fine.red", "dud.red"]
        .map(|file| run(&sandbox, &format!("challenge {file} --against hill bomber.red")).exits(0).stdout);
    insta::assert_snapshot!(said.join("\n").replace('\\', "/"));
    assert_eq!(run(&sandbox, "challenge dud.red --json --against hill").json()["pushes_off"], Value::Null);
}

#[test]
fn a_warrior_that_is_level_with_it_is_named() {
    let sandbox = Sandbox::with(&[("a.red", "jmp 0"), ("hill/twin.red", "jmp 0"), ("hill/dud.red", "dat 0")]);
    let said = run(&sandbox, "challenge a.red --hill nano --against hill").exits(0).stdout;
    assert!(
        said.contains("pushes off dud (dud.red), which it leads by 200.0 points.\nIt is level with twin.\n"),
        "{said}"
    );
}

#[test]
fn ranks_and_scores_are_a_tournaments() {
    let sandbox = warriors();
    let (mut report, _) = challenge(&sandbox, &format!("{CHALLENGE} --seed 77"));
    let tournament = run(&sandbox, "tournament hill bomber.red fine.red --json --rounds 20 --seed 77").json();
    let rows = report["ranking"].as_array_mut().unwrap();
    rows.iter_mut().for_each(|row| drop(row.as_object_mut().unwrap().remove("challenger")));
    assert_eq!(report["ranking"], tournament["ranking"]);
    assert_eq!(report["pushes_off"], tournament["ranking"][4]["file"]);
}

#[test]
fn only_new_pairs_are_played() {
    let sandbox = warriors();
    let (first, cached) = challenge(&sandbox, CHALLENGE);
    assert_eq!((cached, challenge(&sandbox, CHALLENGE)), (0.into(), (first, 10.into())));
    sandbox.write("fine.red", sandbox.read("fine.red").replace("12", "28"));
    assert_eq!(challenge(&sandbox, CHALLENGE).1, 6);
    sandbox.write("hill/imp.red", ";name Renamed\nmov 0, 1 ; the same code");
    assert_eq!(challenge(&sandbox, CHALLENGE).1, 10);
    for other_rules in ["--seed 77", "--cycles 500"] {
        assert_eq!(challenge(&sandbox, &format!("{CHALLENGE} {other_rules}")).1, 0);
    }
}

#[test]
fn a_damaged_or_unwritable_cache_changes_no_result() {
    let sandbox = warriors();
    let (right, _) = challenge(&sandbox, CHALLENGE);
    let damages: [fn(&str) -> String; 3] = [
        |line| line[..line.len() - 1].to_owned(),
        |line| format!("{}{}{}", &line[..20], u8::from(&line[20..21] == "0"), &line[21..]),
        |_| "too long to read ".repeat(70_000),
    ];
    for damage in damages {
        for file in cache_files(&sandbox) {
            let text = std::fs::read_to_string(&file).unwrap();
            std::fs::write(&file, Vec::from_iter(text.lines().skip(1).map(damage)).join("\n")).unwrap();
        }
        assert_eq!(challenge(&sandbox, CHALLENGE), (right.clone(), 0.into()));
        assert_eq!(challenge(&sandbox, CHALLENGE), (right.clone(), 10.into()));
        cache_files(&sandbox).iter().for_each(|file| std::fs::remove_file(file).unwrap());
        challenge(&sandbox, CHALLENGE);
    }
    let folder = cache_files(&sandbox)[0].parent().unwrap().to_owned();
    std::fs::remove_dir_all(&folder).unwrap();
    std::fs::write(&folder, "in the way").unwrap();
    assert_eq!(challenge(&sandbox, CHALLENGE), (right, 0.into()));
}

#[test]
fn results_of_many_rounds_come_back_from_the_cache() {
    let (sandbox, line) = (warriors(), "challenge fine.red --json --rounds 600 --cycles 60 --against hill/duck.red");
    let (played, _) = challenge(&sandbox, line);
    assert_eq!(challenge(&sandbox, line), (played, 1.into()));
}

#[test]
fn the_cache_drops_its_oldest_results_and_nothing_else() {
    let sandbox = warriors();
    challenge(&sandbox, CHALLENGE);
    let pairs = cache_files(&sandbox)[0].ancestors().nth(2).unwrap().to_str().unwrap().to_owned();
    let names = [
        "old/00000000000000aa.json",
        "newer/00000000000000bb.txt",
        "old/notes.txt",
        "../baselines/00000000000000cc.json",
    ];
    let names = names.map(|name| format!("{pairs}/{name}"));
    for name in &names {
        std::fs::File::create(sandbox.write(name, "")).unwrap().set_len(40 << 20).unwrap();
    }
    [0, 2, 3].into_iter().for_each(|old| sandbox.backdate(&names[old]));
    challenge(&sandbox, &format!("{CHALLENGE} --seed 77"));
    assert_eq!(names.map(|name| sandbox.path(&name).exists()), [false, true, true, true]);
    assert_eq!(challenge(&sandbox, CHALLENGE).1, 10);
}

#[test]
fn a_run_that_is_killed_keeps_the_finished_pairs() {
    let sandbox = warriors();
    // These never end a round early, so they are still being played when the first pair is done.
    (0..12).for_each(|number| drop(sandbox.write(&format!("slow/{number}.red"), format!("jmp 0, {number}"))));
    let line = "challenge fine.red --json --rounds 20 --cycles 20000 --threads 1 --against slow";
    let mut child =
        sandbox.command(&Vec::from_iter(line.split(' '))).stdout(std::process::Stdio::null()).spawn().unwrap();
    let has_a_result = || cache_files(&sandbox).iter().any(|file| file.metadata().unwrap().len() > 0);
    while !has_a_result() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let lines = |file| std::fs::read_to_string(file).unwrap().trim().lines().count();
    let kept: usize = cache_files(&sandbox).into_iter().map(lines).sum();
    assert!(kept > 0);
    assert_eq!(challenge(&sandbox, line).1, kept);
}

#[test]
fn the_interval_holds_the_exact_score_of_a_warrior_whose_luck_is_the_same_against_all() {
    let sandbox = warriors();
    sandbox.write("brief.red", ";redcode-nano\ntop mov 3, <3\ndjn top, #35\njmp 0\ndat 0, -4");
    (0..8).for_each(|number| drop(sandbox.write(&format!("ducks/{number}.red"), format!("jmp 0, {number}"))));
    let report =
        |flag: &str| run(&sandbox, &format!("challenge brief.red --json --cycles 90 --against ducks {flag}")).json();
    let exact = report("--every-placement")["score"].as_f64();
    let holds = |seed: &u32| {
        let interval = report(&format!("--seed {}", 1000 * seed))["interval"].take();
        interval[0].as_f64() <= exact && exact <= interval[1].as_f64()
    };
    assert!((1..=20).filter(holds).count() >= 17);
}

#[test]
fn the_challenger_is_not_its_own_opponent() {
    let (sandbox, duck) = (warriors(), native("hill/duck.red"));
    for hill in ["hill", "hill/duck.red hill/imp.red hill/sweeper.red"] {
        assert_eq!(run(&sandbox, &format!("challenge {duck} --json --against {hill}")).json()["entrants"], 3);
    }
    refuses(&sandbox, "challenge fine.red --against fine.red", 1, "no other warrior to challenge");
}

#[test]
fn a_hill_without_its_flag_is_shown_where_it_goes() {
    for command in ["challenge", "tune --vary step=1..2"] {
        refuses(&warriors(), &format!("{command} fine.red hill"), 2, "[--against <PATH>...]");
    }
}
