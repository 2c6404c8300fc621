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
    assert_eq!(tests[1]["message"], "the warrior should score more than 100, but it scores 100");
    let checked = sandbox.run(&["check", "--deny-warnings", "mine/w.red"]).exits(0).stdout;
    assert!(checked.contains("this claim is not judged here") && checked.ends_with("3 hints\n"), "{checked}");
}

#[test]
fn a_failure_names_a_given_and_shows_a_field_with_its_sign() {
    let claims = ["given core[0] = dat 1: survives", "at 1: top.b == 5", "at 1: top.b < 5"];
    let sandbox = Sandbox::with(&[("w.red", &claiming("top jmp top, -3\n", &claims))]);
    let tests = sandbox.run(&["test", "--json", "w.red"]).exits(1).json()["tests"].take();
    let endings =
        ["written by the claim's `given`", "`top.b` is -3", "`top.b` is -3 (which `<` and `>` count as 7997)"];
    for (test, ending) in endings.into_iter().enumerate() {
        assert!(tests[test]["message"].as_str().unwrap().ends_with(ending), "{}", tests[test]);
    }
    let script = "who core[0]\ngoto 0\nset core[0] = dat 2\nwho core[0]\n";
    let said = sandbox.run_with_input(&["debug", "w.red", "--test", "2"], script).exits(0).stdout;
    assert!(said.contains("set by the claim's `given`") && said.ends_with("set in the debugger.\n"), "{said}");
}

#[test]
fn wins_must_hold_against_each_opponent() {
    let claims = [
        "wins >= 100 against hill/dud.red",
        "wins > 50% against hill",
        "wins <= 100 against hill",
        "wins < 1 against hill",
    ];
    let mistakes = [
        "wins 60",
        "wins == 60",
        "wins >= 150",
        "given core[1] = 0: wins > 1",
        "win >= 9 against hill",
        "wins >= 9 vs hill",
        "wins > 1 against bad.red",
        "wins against imps, mostly",
    ];
    let sandbox = Sandbox::with(&[
        ("w.red", &claiming(";redcode-nano\njmp 0\n", &[&claims[..], &mistakes].concat())),
        ("bad.red", "xjmp 0"),
        ("hill/dud.red", "dat 0"),
        ("hill/idle.red", ";name Idle\njmp 0"),
        ("hill/spin.red", "jmp 1\njmp -1"),
    ]);
    let tests = sandbox.run(&["test", "--json", "w.red"]).exits(1).json()["tests"].take();
    let said = tests.as_array().unwrap().iter().map(|test| format!("{} {}\n", test["passed"], test["message"]));
    insta::assert_snapshot!(said.collect::<String>());
    let checked = sandbox.run(&["check", "w.red"]).stdout;
    assert!(checked.contains("to have it tested, write `wins >= N against PATH`"), "{checked}");
}

#[test]
fn a_claim_past_the_budget_is_unfinished_and_never_passed() {
    let sandbox = Sandbox::with(&[("w.red", "top jmp top\n;expect spares top\n")]);
    let checked = sandbox.run(&["check", "--json", "--cycles", "7000000", "w.red"]).exits(0).json();
    assert_eq!(checked["diagnostics"][0]["code"], "expectation-unfinished");
}

/// The lines of the claims that `check` leaves unjudged.
fn unfinished(text: &str) -> Vec<u64> {
    let checked = Sandbox::with(&[("w.red", text)]).run(&["check", "--json", "w.red"]).exits(0).json();
    let found = checked["diagnostics"].as_array().unwrap().iter();
    found
        .filter(|found| found["code"] == "expectation-unfinished")
        .map(|found| found["line"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_long_condition_costs_its_length_and_keeps_no_other_claim_from_being_judged() {
    let long = format!("always {}1", "cycle+".repeat(150));
    let claims = [&["survives", "always wide"][..], &[&*long; 8]].concat();
    let text = claiming(&format!("wide equ {}1\njmp 0\n", "1+".repeat(400)), &claims);
    assert_eq!(unfinished(&text), Vec::from_iter(4..=12));
}

#[test]
fn claims_with_the_same_given_share_a_run() {
    let claims = Vec::from_iter((0..100).map(|late| format!("given core[50] = jmp 0: survives {}", 80_000 - late)));
    assert_eq!(unfinished(&claiming("jmp 0\n", &Vec::from_iter(claims.iter().map(String::as_str)))), [0; 0]);
}

#[test]
fn an_expression_that_would_never_be_worked_out_is_refused() {
    let claim = format!("always {}top{}", "here(".repeat(40), ")".repeat(40));
    let said = Sandbox::with(&[("w.red", &claiming("top jmp 0\n", &[&claim]))]).run(&["test", "w.red"]).exits(1);
    assert!(said.stdout.contains("would take too long to work out"), "{said:?}");
}

#[test]
fn a_misspelt_claim_fails_and_prose_stays_quiet() {
    let misspelt = [
        ";expect survive 9000",
        ";expect surives",
        ";expect reach top by 5",
        ";expect allways processes == 1",
        ";expect givne core[9] = jmp 0, 1: survives",
        ";expect score >= 100",
        ";expect processes > 0",
        ";expects survives 9000",
        ";exepct reaches top",
        ";expect: survives",
    ];
    for comment in misspelt {
        assert_eq!(outcomes(&format!("top jmp top\n{comment}\n")), json!([null]), "{comment}");
    }
    let prose = ";expect a paper, so beware\n;expect survival against most stones\n;expect score to drop\n\
                 ;expect about 150\n;expect > 140 on the hill\n;expected at least 3 imps\n;except always the first\n;expect: a paper\n";
    let sandbox = Sandbox::with(&[("w.red", &format!("jmp 0\n{prose}"))]);
    assert_eq!(sandbox.run(&["check", "w.red"]).stdout, "Checked 1 file: no problems\n");
    assert_eq!(sandbox.run(&["test", "w.red"]).exits(0).stdout, "Tested 1 file: no test ran\n");
}

/// Against a duck, a step of 40 scores least, 10 does better, and 4 always wins.
fn tuned(claims: &[&str]) -> (Sandbox, Value) {
    let text = ";redcode-nano\nstep equ 40\ntop add #step, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #0\n";
    let sandbox =
        Sandbox::with(&[("w.red", &claiming(text, claims)), ("duck.red", "top nop 0\nnop 0\nnop 0\njmp top")]);
    let line = "tune w.red --json --write --against duck.red --rounds 60 --vary step=4,10";
    let tuning = sandbox.run(&Vec::from_iter(line.split(' '))).exits(0).json();
    (sandbox, tuning)
}

#[test]
fn tune_writes_no_winner_that_breaks_a_claim_too_long_for_its_first_look() {
    let late = format!("always step != 4 || cycle < 790 || {}0", "top.b*0+".repeat(110));
    let (sandbox, tuning) = tuned(&[&*late; 6]);
    assert_eq!((&tuning["refused"][0]["values"], &tuning["constants"][0]["new"]), (&json!({"step": 4}), &json!(10)));
    assert!(sandbox.read("w.red").contains("step equ 10"));
    sandbox.run(&["test", "w.red"]).exits(0);
}

#[test]
fn tune_keeps_a_claim_about_a_score_unless_the_warrior_has_yet_to_reach_it() {
    let (sandbox, tuning) = tuned(&["scores < 290 against duck.red"]);
    let message = "the warrior should score less than 290, but it scores 300";
    assert_eq!(tuning["refused"][0]["claim"], json!({"line": 7, "message": message, "is_about_a_score": true}));
    sandbox.run(&["test", "w.red"]).exits(0);
    assert_eq!(tuned(&["scores > 300 against duck.red"]).1["constants"][0]["new"], 4);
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
    for (kind, field, flag, news) in
        [("deaths", "stopAt", "--stop-at", " died at cycle"), ("first_hits", "stopAtStep", "--stop-at-step", ", by ")]
    {
        let launch = &report[kind][0]["example"]["launch"];
        let [seed, round, moment] = ["seed", "round", field].map(|field| launch[field].to_string());
        let opponent = launch["opponents"][0].as_str().unwrap();
        let said = sandbox.run(&["debug", "w.red", opponent, "--seed", &seed, "--round", &round, flag, &moment]);
        assert!(said.stdout.contains(news) || said.stderr.contains(news), "{said:?}");
    }
}

#[test]
fn spares_takes_an_offset_from_a_label() {
    let claims = ["spares top+1..top+2", "spares ptr-1", "spares 1..3 until 21", "spares top+90"];
    assert_eq!(outcomes(&claiming(STONE, &claims)), json!([true, 22, true, null]));
}
