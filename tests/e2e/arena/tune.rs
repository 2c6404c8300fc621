use super::{BOMBER, refuses, run, warriors};

const SEARCH: &str = "--vary step=4..76:4 --rounds 40 --against hill/duck.red hill/sweeper.red";

#[test]
fn the_report_shows_the_stages_and_the_confirmation() {
    let sandbox = warriors();
    insta::assert_snapshot!(run(&sandbox, &format!("tune bomber.red {SEARCH}")).exits(0).stdout);
    assert_eq!(sandbox.read("bomber.red"), BOMBER);
}

#[test]
fn write_changes_only_the_value_and_bench_repeats_the_confirmation() {
    let sandbox = warriors();
    let saved = |step: &str| [b"; caf\xe9\r\n", BOMBER.replace("40", step).replace('\n', "\r\n").as_bytes()].concat();
    let path = sandbox.write("latin.red", saved("40"));
    let tuning = run(&sandbox, &format!("tune latin.red --json --write {SEARCH}")).exits(0).json();
    assert_eq!(tuning["written"], true);
    assert_eq!(std::fs::read(path).unwrap(), saved(&tuning["constants"][0]["new"].to_string()));

    let confirmation = &tuning["confirmation"];
    assert_ne!(confirmation["sample"], tuning["sample"]);
    let line =
        "bench latin.red --compare bomber.red --json --rounds 40 --against hill/duck.red hill/sweeper.red --sample";
    let bench = run(&sandbox, &format!("{line} {}", confirmation["sample"])).json();
    assert_eq!(bench["compare"]["difference"], confirmation["gain"]);
}

#[test]
fn a_lucky_winner_is_not_written() {
    let sandbox = warriors();
    let line = "tune bomber.red --json --write --vary step=12..12 --rounds 1 --against hill/duck.red";
    let tuning = run(&sandbox, line).exits(0).json();
    assert_eq!([&tuning["constants"][0]["new"], &tuning["confirmed"]], [&12.into(), &serde_json::json!(false)]);
    assert_eq!(sandbox.read("bomber.red"), BOMBER);
}

#[test]
fn several_constants_are_searched_alike_on_any_number_of_threads() {
    let sandbox = warriors();
    sandbox.write(
        "two.red",
        BOMBER.replace("#0, #0", "#0, #first\nfirst equ 0").replace("top  ", ";assert step%2==0\ntop"),
    );
    let line =
        "tune two.red --json --vary step=1..79 --vary first=-40..40 --candidates 12 --rounds 8 --against hill/duck.red";
    let tuning = run(&sandbox, &format!("{line} --threads 1")).exits(0).json();
    assert_eq!(tuning["constants"][0]["new"].as_i64().unwrap() % 2, 0);
    assert!(tuning["rejected"].as_u64().unwrap() > 0);
    assert_eq!(tuning["stages"].as_array().unwrap().last().unwrap()["pass"], 2);
    assert_eq!(run(&sandbox, &format!("{line} --threads 3")).json(), tuning);
}

#[test]
fn bad_requests_say_what_is_wrong() {
    let sandbox = warriors();
    refuses(&sandbox, "tune bomber.red --vary top=1..9", 2, "no one-line EQU named `top`");
    refuses(&sandbox, "tune bomber.red --vary setp=1..9", 2, "did you mean `step`?");
    refuses(&sandbox, "tune bomber.red --vary step=9..1", 2, "LO must not be above HI");
    refuses(&sandbox, "tune bomber.red --vary step=1..9 --vary step=2..3", 2, "varied twice");
    refuses(&sandbox, "tune bomber.red --vary step=1..9 -D step=4", 2, "both varied and set");
    refuses(&sandbox, "tune - --vary step=1..9 --write", 2, "needs a file");
    let mut permissions = sandbox.path("bomber.red").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("bomber.red"), permissions).unwrap();
    // This search finds no gain, so only a check beforehand can fail.
    refuses(&sandbox, "tune bomber.red --vary step=40..40 --write", 2, "it is read-only");
}

#[test]
fn a_list_gives_the_values_to_try() {
    let tuning =
        run(&warriors(), "tune bomber.red --json --vary step=20,12,40 --rounds 40 --against hill").exits(0).json();
    assert_eq!((&tuning["stages"][0]["candidates"], &tuning["constants"][0]["new"]), (&3.into(), &12.into()));
}

#[test]
fn the_time_limit_ends_a_search_that_would_take_hours() {
    let line = "tune bomber.red --json --vary step=1..1000000 --passes 1000 --candidates 20 --rounds 40 --against hill";
    let tuning = run(&warriors(), &format!("{line} --cycles 8000 --time-limit 0.5")).exits(0).json();
    assert_eq!((&tuning["timed_out"], &tuning["interrupted"]), (&true.into(), &false.into()));
    refuses(&warriors(), &format!("{line} --time-limit soon"), 2, "write a time");
}

#[test]
fn text_is_varied_too_and_the_runners_up_are_listed() {
    let sandbox = warriors();
    let text = BOMBER
        .replace("40", "12")
        .replace("add #", "op #")
        .replace("@bomb", "mode bomb")
        .replace("step    equ", "op equ mul\nmode equ *\nstep equ");
    sandbox.write("w.red", &text);
    let tuning =
        run(&sandbox, "tune w.red --json --write --vary op=mul,add,mov,jmp --vary mode=*,@,# --against hill/duck.red")
            .exits(0)
            .json();
    assert_eq!(sandbox.read("w.red"), text.replace("equ mul", "equ add").replace("equ *", "equ @"));
    assert_eq!((&tuning["constants"][0]["old"], &tuning["constants"][1]["new"]), (&"mul".into(), &"@".into()));
    let scores =
        Vec::from_iter(tuning["runners_up"].as_array().unwrap().iter().map(|other| other["score"].as_f64().unwrap()));
    assert!(scores.len() == 4 && scores.is_sorted_by(|one, next| one >= next) && scores[0] < 300.0, "{scores:?}");
}

#[test]
fn a_run_goes_on_from_the_best_of_an_earlier_one() {
    let sandbox = warriors();
    let line =
        "tune bomber.red --json --vary step=1..79 --against hill/duck.red --output run.json --passes 1 --candidates";
    let (first, second) =
        (run(&sandbox, &format!("{line} 40")).json(), run(&sandbox, &format!("{line} 1")).exits(0).json());
    assert_eq!((&first["confirmation"]["score"], &second["confirmation"]["score"]), (&300.0.into(), &300.0.into()));
    assert_eq!(second["stages"][0]["pass"], 2);

    sandbox.write("run.json", r#"{"format":"corelab-tuning","version":1,"passes":3,"leaders":[{"step":12}]}"#);
    assert_eq!(run(&sandbox, &format!("{line} 1")).json()["constants"][0]["new"], 12);
    for (text, reason) in
        [("my notes", "not written by"), (r#"{"format":"corelab-tuning","version":2}"#, "newer corelab")]
    {
        sandbox.write("run.json", text);
        refuses(&sandbox, &format!("{line} 1"), 2, reason);
        assert_eq!(sandbox.read("run.json"), text);
    }
}
