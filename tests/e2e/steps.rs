//! `corelab steps`.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn what_a_person_reads() {
    let runs = [
        ("--top 4", 0),
        ("--mod 5 --top 3", 0),
        ("--hill nano --mod 5", 0),
        ("--core-size 1000000 --mod 10 --size 200 --top 2", 0),
        ("--core-size 7 --top 1", 0),
        ("3044 --size 8", 0),
        ("-16790", 0),
        ("2000 --json", 0),
        ("--imp 7", 0),
        ("--imp 4", 2),
        ("--imp 3 --hill 94x", 2),
        ("--imp 81 --hill nano", 2),
        ("--mod 3", 2),
        ("--mod 8000", 2),
        ("--mod 200", 2),
    ];
    let sandbox = Sandbox::new();
    let transcript = runs.map(|(flags, code)| {
        let ran = sandbox.run(&Vec::from_iter(["steps"].into_iter().chain(flags.split(' ')))).exits(code);
        format!("$ corelab steps {flags}\n{}{}", ran.stdout, ran.stderr)
    });
    insta::assert_snapshot!(transcript.join("\n"));
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    for flags in ["--mod 0", "--size 0", "--top 0", "--imp 0", "--imp 3 --mod 5", "--core-size 1", "--hill none"] {
        let ran = Sandbox::new().run(&Vec::from_iter(["steps"].into_iter().chain(flags.split(' ')))).exits(2);
        assert!(ran.stdout.is_empty() && !ran.stderr.is_empty(), "{flags}");
    }
}

#[test]
fn each_step_is_ranked_or_counted_as_left_out() {
    let found = Sandbox::new().run(&["steps", "--json", "--top", "9999"]).exits(0).json();
    let hidden = (1..=4000).filter(|step| (101..=4000).any(|apart| 8000 % apart == 0 && step % apart == 0)).count();
    assert_eq!((&found["left_out"], &found["ranked"]), (&json!(hidden), &json!(4000 - hidden)));
    assert_eq!(found["steps"].as_array().unwrap().len(), 4000 - hidden);
}

#[test]
fn the_folder_gives_the_hill_unless_a_flag_does() {
    let sandbox = Sandbox::with(&[("corelab.toml", "hill = 'tiny'")]);
    let sizes = |flags: &[&str]| {
        let found = sandbox.run(&[&["steps", "--json"], flags].concat()).exits(0).json();
        json!([found["core_size"], found["size"]])
    };
    assert_eq!(sizes(&[]), json!([800, 20]));
    assert_eq!(sizes(&["--hill", "94x"]), json!([55_440, 200]));
    assert_eq!(sizes(&["--length", "10"]), json!([800, 10]));
    sandbox.write("corelab.toml", "hill = 'tinny'");
    assert!(sandbox.run(&["steps"]).exits(1).stderr.contains("tinny"));
}
