use super::{refuses, run, warriors};

#[test]
fn the_report_has_the_score_the_change_and_the_losses() {
    let ran = run(&warriors(), "bench fine.red --compare bomber.red --rounds 60 --against hill broken.red").exits(0);
    insta::assert_snapshot!(format!("{}\n{}", ran.stderr, ran.stdout.replace('\\', "/")));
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
    assert_eq!(run(&sandbox, "bench hill/imp.red --json --bundled").json()["opponents"].as_array().unwrap().len(), 12);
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
    refuses(&sandbox, "bench fine.red --against broken.red", 1, "no opponent that can play on nano");
    refuses(&sandbox, "bench fine.red --against gone", 2, "cannot read gone");
    refuses(&sandbox, "bench fine.red --seed 5", 2, "the seed must be from 6");
    refuses(&sandbox, "bench fine.red --seed 50 --sample 2", 2, "cannot be used with");
    for points in ["0", "inf", "NaN", "much"] {
        refuses(&sandbox, &format!("bench fine.red --precision {points}"), 2, "write points above zero");
    }
    refuses(&sandbox, "bench fine.red --rounds 4000000000", 2, "from 1 to 1000000");
    refuses(&sandbox, "bench hill/imp.red --length 1", 2, "no bundled opponent suits");
}
