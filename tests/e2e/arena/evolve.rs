//! A run goes by the clock, so these look at its folder and its words. `crates/search/tests` has what it finds.

use std::process::Stdio;

use serde_json::{Value, json};

use super::{refuses, run, warriors};
use crate::support::Sandbox;

const EVOLVE: &str = "evolve --output run --against hill --time-limit 0.5";

fn state(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("run/run.json")).unwrap()
}

#[test]
fn the_result_is_a_clean_file_with_the_score_that_bench_gives_it() {
    let sandbox = warriors();
    let found =
        run(&sandbox, "evolve --output run --against hill --time-limit 3 --from-nothing --json").exits(0).json();
    assert_eq!((&found["hill"], &found["resumed"]), (&json!("nano"), &json!(false)));
    assert_eq!(found["file"], crate::support::native("run/best.red"));
    assert_eq!(found["source"], sandbox.read("run/best.red"));
    run(&sandbox, "fmt --check run").exits(0);
    run(&sandbox, "check --mail run").exits(0);
    let rounds = &found["judged_rounds"];
    let scored = run(&sandbox, &format!("bench run/best.red --against hill --rounds {rounds} --json")).exits(0).json();
    assert_eq!(scored["score"], found["score"]);
}

#[test]
fn it_works_on_every_hill() {
    let sandbox = Sandbox::with(&[
        ("corelab.toml", "[hills.odd]\nbase = \"88\"\ncore-size = 97\nlength = 7\ndistance = 9\n"),
        ("duck.red", "jmp 0\n"),
    ]);
    for hill in corelab_redcode::Hill::ALL.iter().map(|hill| hill.name).chain(["odd", "lesson40"]) {
        for start in ["", " --from-nothing"] {
            let (folder, rules) = (format!("{hill}-{}", start.len()), format!("--hill {hill} --cycles 300"));
            let line = format!("evolve --output {folder} --against duck.red {rules} --time-limit 0.2{start}");
            run(&sandbox, &line).exits(0);
            run(&sandbox, &format!("asm {folder}/best.red {rules}")).exits(0);
        }
    }
}

#[test]
fn a_run_goes_on_from_another_folder_and_a_result_names_changed_rules() {
    let sandbox = Sandbox::with(&[("own/corelab.toml", "hill = 'odd'\n[hills.odd]\nbase = 'nano'\ncore-size = 97\n")]);
    for resumed in [false, true] {
        let found = run(&sandbox, "evolve --output own/run --time-limit 0.2 --json").exits(0).json();
        assert_eq!((&found["hill"], &found["resumed"]), (&json!("odd"), &json!(resumed)));
    }
    run(&sandbox, "evolve --output run --hill nano --core-size 90 --time-limit 0.2").exits(0);
    assert!(sandbox.read("run/best.red").contains("; Bred for changed rules: core of 90 cells"));
}

#[test]
fn after_a_kill_it_goes_on_and_meanwhile_no_other_run_may_enter() {
    let sandbox = warriors();
    let words = ["evolve", "--output", "run", "--against", "hill", "--time-limit", "10m"];
    let mut child = sandbox.command(&words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !sandbox.path("run/best.red").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let second = run(&sandbox, EVOLVE);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(second.exits(2).stderr.contains("another run is using it"));

    let before = state(&sandbox);
    let found = run(&sandbox, &format!("{EVOLVE} --json")).exits(0).json();
    assert_eq!((&found["resumed"], &found["kept"]), (&json!(true), &json!([])));
    assert!(
        found["rounds"].as_u64() >= before["rounds"].as_u64() && found["seconds"].as_f64() > before["seconds"].as_f64()
    );
    assert_eq!(found["history"][0], before["history"][0]);
}

#[test]
fn a_folder_of_version_1_opens() {
    let sandbox = warriors();
    sandbox.write("run/run.json", include_str!("evolve-1.json"));
    let found = run(&sandbox, "evolve --output run --against hill --time-limit 0.5 --json").exits(0).json();
    assert!(found["hill"] == "nano" && found["seconds"].as_f64() > Some(3600.0), "{found}");
    assert!(state(&sandbox)["champions"].to_string().contains("00000000000000ab"));
    // Those scores were against other opponents.
    assert_eq!(found["new_history"], true);
    assert_ne!(found["history"][0], json!({"seconds": 3600.0, "score": 99.0}));
}

#[test]
fn an_edited_result_is_never_lost_and_no_result_is_an_opponent() {
    let sandbox = warriors();
    run(&sandbox, EVOLVE).exits(0);
    let edited = sandbox.read("run/best.red") + "; my notes\n";
    sandbox.write("run/best.red", &edited);
    let found = run(&sandbox, "evolve --output run --against hill run --time-limit 0.5 --json").exits(0).json();
    assert_eq!(sandbox.read(found["kept"][0].as_str().unwrap()), edited);
    assert_eq!(found["opponents"], 3);
}

#[test]
fn from_breeds_what_can_be_bred_and_names_the_rest() {
    let sandbox = warriors();
    sandbox.write("empty.red", ";redcode-nano\n");
    let ran = run(&sandbox, &format!("{EVOLVE} --from broken.red empty.red fine.red")).exits(0);
    let warnings = Vec::from_iter(ran.stderr.lines().filter(|line| line.starts_with("warning")));
    let without_figures = |line: &str| String::from_iter(line.chars().filter(|it| !it.is_ascii_digit()));
    let said = ran.stdout.lines().skip_while(|line| !line.starts_with("That is")).map(without_figures);
    insta::assert_snapshot!([warnings.join("\n"), Vec::from_iter(said).join("\n")].join("\n\n"));
    run(&sandbox, "evolve --output next --from run --against hill --time-limit 0.5").exits(0);
    for best in ["run/best.red", "next/best.red"] {
        assert_eq!(sandbox.read(best).matches(" Fine").count(), 1, "{best}");
    }
}

#[test]
fn a_define_applies_to_the_warriors_that_it_starts_from() {
    let sandbox = warriors();
    sandbox.write("seed.red", ";redcode-nano\naim equ 2\nmov 0, 1\n;assert aim == 3\n");
    refuses(&sandbox, &format!("{EVOLVE} --from seed.red"), 1, "no warrior can be bred");
    refuses(&sandbox, &format!("{EVOLVE} --from seed.red -D ami=3"), 2, "has an EQU named `ami`");
    refuses(&sandbox, &format!("{EVOLVE} -D aim=3"), 2, "-D needs a warrior in --from");
    let found = run(&sandbox, &format!("{EVOLVE} --from seed.red fine.red -D aim=3 --json")).exits(0).json();
    assert!(!found["left_out"].to_string().contains("line"), "{found}");
}

#[test]
fn mistakes_are_named_and_change_nothing() {
    let sandbox = warriors();
    refuses(&sandbox, "evolve --output fine.red --hill nano", 2, "it is a file, and a folder is needed");
    refuses(
        &sandbox,
        &format!("{EVOLVE} --from broken.red"),
        1,
        "no warrior can be bred on this hill. broken.red: line 3",
    );
    run(&sandbox, "hill club --hill nano").exits(0);
    refuses(&sandbox, "evolve --output club", 2, "club is a hill, and the results would be put on it");
    run(&sandbox, EVOLVE).exits(0);
    let good = sandbox.read("run/run.json");
    refuses(&sandbox, &format!("{EVOLVE} --hill tiny"), 2, "run holds a run for other rules (nano: core of 80");
    for (text, reason) in [
        (good[..200].to_owned(), "is damaged: EOF"),
        (good.replace("\"version\": 1", "\"version\": 2"), "has version 2, which needs a newer corelab"),
        (good.replace(" end ", " mvo 1, "), "one of its warriors cannot play"),
        ("{}".to_owned(), "was not written by `corelab evolve`"),
    ] {
        sandbox.write("run/run.json", &text);
        refuses(&sandbox, EVOLVE, 1, reason);
        assert_eq!(sandbox.read("run/run.json"), text);
    }
}
