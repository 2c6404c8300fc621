use super::{refuses, run, warriors};

#[test]
fn the_report_has_the_score_the_change_and_the_losses() {
    let ran = run(&warriors(), "bench fine.red --compare bomber.red --rounds 60 --against hill broken.red").exits(0);
    insta::assert_snapshot!(format!("{}\n{}", ran.stderr, ran.stdout.replace('\\', "/")));
}

#[test]
fn opponents_from_a_parent_folder_are_named_from_the_current_one() {
    let sandbox = warriors();
    sandbox.write("mine/fine.red", sandbox.read("fine.red"));
    let said = |config: &str, command: &str| {
        sandbox.write("corelab.toml", config);
        let mut command = sandbox.command(&[command, "fine.red", "--rounds", "20"]);
        let output = command.current_dir(sandbox.path("mine")).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!said.contains(sandbox.path("").to_str().unwrap()), "{said}");
        said.replace('\\', "/")
    };
    let opponents = "opponents = ['./mine/../hill', 'broken.red']";
    for (config, command, path) in [
        (opponents, "bench", "left out ../broken.red: line 3"),
        (opponents, "bench", "corelab watch fine.red ../hill/"),
        (opponents, "challenge", "  ../hill/imp.red"),
        ("opponents = ['gone']", "bench", "cannot read ../gone"),
        ("opponents = 1", "bench", " ../corelab.toml:1:"),
    ] {
        let said = said(config, command);
        assert!(said.contains(path), "{said}");
    }
}

#[test]
fn what_it_does_better_than_usual_is_no_finding() {
    let sandbox = warriors();
    let paper = std::fs::read(crate::support::repository().join("crates/arena/opponents/94/nettle.red")).unwrap();
    sandbox.write("paper.red", paper);
    sandbox.write(
        "stone.red",
        std::fs::read(crate::support::repository().join("crates/arena/opponents/94/flint.red")).unwrap(),
    );
    let report = run(&sandbox, "bench paper.red --against stone.red --rounds 60 --json").exits(0).json();
    assert!(report["opponents"][0]["losses"].as_u64().unwrap() > 0, "{report}");
    assert_eq!(report["findings"], serde_json::json!([]));
}

#[test]
fn a_row_is_the_battle_against_that_opponent() {
    let sandbox = warriors();
    let bench = run(&sandbox, "bench fine.red --json --rounds 50 --seed 77 --against hill").json();
    let rows = bench["opponents"].as_array().unwrap();
    for row in rows {
        let line = format!("battle fine.red {} --json --rounds 50 --seed 77", row["file"].as_str().unwrap());
        let battle = run(&sandbox, &line).json();
        for key in ["wins", "losses", "ties"] {
            assert_eq!(row[key], battle["warriors"][0][key]);
        }
    }
    let mean = rows.iter().map(|row| row["score"].as_f64().unwrap()).sum::<f64>() / 3.0;
    let [low, high] = [0, 1].map(|end| bench["interval"][end].as_f64().unwrap());
    assert!((bench["score"].as_f64().unwrap() - mean).abs() < 0.01 && low < mean && mean < high, "{bench}");
}

#[test]
fn the_lost_round_against_a_bundled_opponent_can_be_replayed() {
    let sandbox = warriors();
    let lost = run(&sandbox, "bench fine.red --json --rounds 10").exits(0).json()["lost_round"].take();
    let (opponent, seed, round) =
        (lost["opponent"].as_str().unwrap(), lost["seed"].to_string(), lost["round"].to_string());
    let why = sandbox.run(&["why", "fine.red", opponent, "--json", "--seed", &seed, "--round", &round]);
    assert_eq!(why.exits(0).json()["outcome"], "loss");
}

#[test]
fn the_configuration_names_opponents_but_not_the_warrior_itself() {
    let sandbox = warriors();
    sandbox.write("corelab.toml", "opponents = [\"hill\"]\n[score]\nrounds = 6\n");
    let bench = run(&sandbox, "bench hill/imp.red --json").json();
    assert_eq!((bench["opponents"].as_array().unwrap().len(), bench["rounds"].as_u64()), (2, Some(6)));
    assert_eq!(run(&sandbox, "bench hill/imp.red --json --bundled").json()["opponents"].as_array().unwrap().len(), 14);
}

#[test]
fn a_copy_is_no_gain_and_threads_change_nothing() {
    let sandbox = warriors();
    let line = "bench fine.red --compare fine.red --json --rounds 30 --against hill --threads";
    let bench = run(&sandbox, &format!("{line} 1")).json();
    assert_eq!((&bench["compare"]["difference"], &bench["compare"]["significant"]), (&0.0.into(), &false.into()));
    assert_eq!(run(&sandbox, &format!("{line} 4")).json(), bench);
}

#[test]
fn opponents_of_one_name_are_told_apart() {
    let sandbox = warriors();
    sandbox.write("twin.red", sandbox.read("bomber.red"));
    let text = run(&sandbox, "bench fine.red --rounds 2 --against bomber.red twin.red hill/imp.red").exits(0).stdout;
    assert!(
        ["\nBomber (bomber.red) ", "\nBomber (twin.red) ", "\nImp  "].iter().all(|row| text.contains(row)),
        "{text}"
    );
}

#[test]
fn bad_requests_say_what_is_wrong() {
    let sandbox = warriors();
    sandbox.write("empty.red", "");
    refuses(&sandbox, "bench fine.red --compare empty.red", 1, "empty.red has no instructions");
    refuses(&sandbox, "bench empty.red", 1, "empty.red has no instructions");
    refuses(&sandbox, "bench broken.red", 1, "unknown-opcode");
    refuses(&sandbox, "bench fine.red --against broken.red", 1, "none of the opponents can play on hill nano");
    refuses(&sandbox, "bench fine.red --against gone", 2, "cannot read gone");
    refuses(&sandbox, "bench fine.red --seed 5", 2, "the seed must be from 6");
    refuses(&sandbox, "bench fine.red --seed 50 --sample 2", 2, "cannot be used with");
    for points in ["0", "inf", "NaN", "much"] {
        refuses(&sandbox, &format!("bench fine.red --precision {points}"), 2, "write a number of points above zero");
    }
    refuses(&sandbox, "bench fine.red --rounds 4000000000", 2, "from 1 to 1000000");
    refuses(&sandbox, "bench hill/imp.red --length 1", 2, "no bundled opponent suits");
}
