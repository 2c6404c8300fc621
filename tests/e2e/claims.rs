//! `;expect` claims on the command line.

use serde_json::{Value, json};

use crate::profile::{QUICKSCAN, STONE};
use crate::support::Sandbox;

pub fn claiming(warrior: &str, claims: &[&str]) -> String {
    claims.iter().fold(warrior.to_owned(), |text, claim| format!("{text};expect {claim}\n"))
}

/// For each claim, true or else the cycle of its failure.
fn outcomes(text: &str) -> Value {
    let tested = Sandbox::with(&[("w.red", text)]).run(&["test", "--json", "w.red"]).json();
    let outcome = |test: &Value| if test["passed"] == true { true.into() } else { test["cycle"].clone() };
    tested["tests"].as_array().unwrap().iter().map(outcome).collect()
}

#[test]
fn a_failure_says_what_happened_instead() {
    let claims = [
        "survives",
        "spares top..ptr until 8000",
        "reaches ptr by 2",
        "writes core[77]",
        "at 10: processes == 3 && ptr.b > 0",
        "always processes > 1 || cycle < 2",
        "given core[idle] = dat 0: survives 100",
        "reaches tip",
        "spares",
    ];
    let sandbox = Sandbox::with(&[("w.red", &claiming(STONE, &claims)), ("plain.red", "jmp 0")]);
    insta::assert_snapshot!(sandbox.run(&["test", "w.red", "plain.red"]).exits(1).stdout);
}

#[test]
fn each_limit_is_exact() {
    let text = claiming(
        "top add #1, ptr\nptr mov bomb, 9\nlast djn top, #2\nbomb dat 0, 0\n",
        &[
            "survives 6",
            "survives 7",
            "reaches last by 3",
            "reaches last by 2",
            "writes core[12] by 5",
            "writes core[12] by 4",
        ],
    );
    assert_eq!(outcomes(&text), json!([true, 7, true, 2, true, 4]));
    assert_eq!(outcomes(&claiming(STONE, &["spares top until 21", "spares top until 22"])), json!([true, 22]));
}

#[test]
fn a_given_holds_for_its_own_claim_alone() {
    let claims =
        ["given core[3000] = jmp 1, 1: writes core[3000] by 9", "writes core[3000]", "at 9: core[3000].a == 0"];
    assert_eq!(outcomes(&claiming(QUICKSCAN, &claims)), json!([true, 80000, true]));
}

#[test]
fn claims_count_below_the_end_but_not_in_a_skipped_loop_or_as_prose() {
    let text = ";expect to lose\ntop jmp top\nfor 0\n;expect at 1: 0\nrof\nend\n;expect survives 5\n";
    assert_eq!(outcomes(text), json!([true]));
}

#[test]
fn saved_files_give_the_same_outcomes() {
    let text = claiming(STONE, &["spares top", "SURVIVES ; for now"]);
    for saved in
        [text.replace('\n', "\r\n"), format!("\u{feff}{}", text.replace(' ', "\t")), text.trim_end().to_owned()]
    {
        assert_eq!(outcomes(&saved), json!([22, true]), "{saved:?}");
    }
}

#[test]
fn the_command_of_a_failure_opens_it_with_its_given() {
    let sandbox =
        Sandbox::with(&[("w.red", &claiming(QUICKSCAN, &["given core[4000] = jmp 1, 1: writes core[4000] by 9"]))]);
    let drawn = sandbox.run(&["test", "w.red"]).exits(1).stdout;
    let command = drawn.lines().find_map(|line| line.split_once("to debug it: corelab ")).unwrap().1;
    let said =
        sandbox.run_with_input(&Vec::from_iter(command.split_whitespace()), "cycle\ncore[4000]\n").exits(0).stdout;
    assert!(said.ends_with("9\nJMP.B $1, $1\n"), "{said}");
}

#[test]
fn a_score_is_that_of_bench_against_a_path_from_the_file() {
    let text = claiming(
        ";redcode-nano\njmp 0\n",
        &["scores >= 100 against hill", "scores > 100 against hill", "scores > 0 against gone"],
    );
    let sandbox = Sandbox::with(&[("mine/w.red", &text), ("mine/hill/idle.red", "jmp 0")]);
    let tests = sandbox.run(&["test", "--json", "mine/w.red"]).exits(1).json()["tests"].take();
    assert_eq!([0, 1, 2].map(|test| tests[test]["passed"] == true), [true, false, false]);
    assert_eq!(tests[1]["message"], "it scores 100");
    assert_eq!(sandbox.run(&["check", "--deny-warnings", "mine/w.red"]).code, 0, "`check` plays no matches");
}

#[test]
fn a_claim_past_the_budget_is_unfinished_and_never_passed() {
    let sandbox = Sandbox::with(&[("w.red", "top jmp top\n;expect spares top\n")]);
    let checked = sandbox.run(&["check", "--json", "--cycles", "7000000", "w.red"]).exits(0).json();
    assert_eq!(checked["diagnostics"][0]["code"], "expectation-unfinished");
}

#[test]
fn fmt_keeps_claims_and_a_malformed_one_does_not_stop_a_battle() {
    let sandbox = Sandbox::with(&[("w.red", "jmp   0\n  ;expect   at  3 :cycle==3\n;expect reaches\n")]);
    sandbox.run(&["fmt", "w.red"]).exits(0);
    assert!(sandbox.read("w.red").ends_with("\n  ;expect   at  3 :cycle==3\n;expect reaches\n"));
    sandbox.run(&["battle", "w.red", "w.red", "--rounds", "1", "--hill", "nano"]).exits(0);
}

#[test]
fn bench_names_a_failed_claim_and_tune_plays_no_candidate_that_breaks_one() {
    let text = ";redcode-nano\nstep equ 40\ntop add #step, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #0\n;expect survives\n";
    let sandbox = Sandbox::with(&[("w.red", text), ("duck.red", "top nop 0\nnop 0\nnop 0\njmp top")]);
    let run = |line: &str| sandbox.run(&Vec::from_iter(line.split(' '))).exits(0).json();
    assert_eq!(run("bench w.red --json --against duck.red --rounds 2 -D step=1")["failed_claims"][0]["line"], 7);
    let tuning = run("tune w.red --json --against duck.red --rounds 20 --vary step=1..12");
    assert_eq!(tuning["dropped"], 7, "all but 4, 5, 8, 10 and 12 bomb the loop");
}

#[test]
fn a_claim_that_cannot_be_read_still_guards_tune_and_is_named_by_bench() {
    let text = ";redcode-nano\nstep equ 40\ntop add #step, 3\nmov 2, @2\njmp top\n;expect spares tpo\n";
    let sandbox = Sandbox::with(&[("w.red", text)]);
    let run = |line: &str| sandbox.run(&Vec::from_iter(line.split(' '))).exits(0).json();
    assert_eq!(run("bench w.red --json --rounds 2")["failed_claims"][0]["message"], "`tpo` is not a label");
    assert_eq!(run("tune w.red --json --rounds 2 --vary step=4,8")["dropped"], 2);
}

#[test]
fn test_points_out_what_was_probably_meant() {
    let text = "top jmp top\n;expect reach top\n;expect survives until 100\n;expect spares top by 100\n\
                ;expect reaches never by 1,000\n;expect given top = dat 0: survives\nnever jmp 0\n";
    let said = Sandbox::with(&[("w.red", text)]).run(&["test", "w.red"]).exits(1).stdout;
    let lines = said.lines().filter(|line| line.contains("]: ") || line.contains("did you mean"));
    insta::assert_snapshot!(Vec::from_iter(lines).join("\n"));
}

#[test]
fn each_loss_that_bench_offers_opens_with_what_happens_then() {
    let sandbox = Sandbox::with(&[("w.red", ";redcode-nano\ntop add #12, 3\nmov 2, @2\njmp top\n")]);
    let report = sandbox.run(&["bench", "w.red", "--json", "--rounds", "6"]).exits(0).json();
    for (kind, news) in [("deaths", " died at cycle"), ("first_hits", ", by ")] {
        let launch = &report[kind][0]["example"]["launch"];
        let [seed, round, cycle] = ["seed", "round", "stopAt"].map(|field| launch[field].to_string());
        let opponent = launch["opponents"][0].as_str().unwrap();
        let said = sandbox.run(&["debug", "w.red", opponent, "--seed", &seed, "--round", &round, "--stop-at", &cycle]);
        assert!(said.stdout.contains(news) || said.stderr.contains(news), "{said:?}");
    }
}
