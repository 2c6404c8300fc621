use super::{refuses, run, warriors};

const ALL: &str = "tournament . --rounds 20";

#[test]
fn text_and_csv_give_the_ranking_and_the_matrix_without_the_broken() {
    let sandbox = warriors();
    sandbox.write("sly.red", ";redcode-nano\n;name =SUM(A1), \"x\" \x1b[2J\njmp 0\n");
    let (text, csv) = (run(&sandbox, ALL).exits(0), run(&sandbox, &format!("{ALL} --csv")).exits(0));
    insta::assert_snapshot!(format!("{}\n{}\n{}", text.stderr, text.stdout, csv.stdout).replace('\\', "/"));
}

#[test]
fn a_cell_of_the_matrix_is_a_battle() {
    let sandbox = warriors();
    let whole = run(&sandbox, "tournament fine.red hill/sweeper.red --json --seed 50").json();
    let battle = run(&sandbox, "battle fine.red hill/sweeper.red --json --seed 50").json();
    for warrior in battle["warriors"].as_array().unwrap() {
        let place = whole["ranking"].as_array().unwrap().iter().position(|row| row["file"] == warrior["file"]).unwrap();
        assert_eq!(whole["matrix"][place][1 - place].as_f64(), warrior["score"].as_f64());
    }
}

#[test]
fn merged_shards_equal_the_single_run() {
    let sandbox = warriors();
    for shard in 1..=3 {
        run(&sandbox, &format!("{ALL} --shard {shard}/3 --output {shard}.jsonl --threads {shard}")).exits(0);
    }
    let merged = run(&sandbox, "tournament --merge 3.jsonl 1.jsonl 2.jsonl 1.jsonl --csv").exits(0);
    assert_eq!(merged.stdout, run(&sandbox, &format!("{ALL} --csv")).stdout);
    let merged = run(&sandbox, "tournament --merge 1.jsonl 2.jsonl 3.jsonl --json").exits(0);
    let single = run(&sandbox, &format!("{ALL} --json"));
    assert!(single.stderr.contains("broken.red"));
    assert_eq!((merged.stdout, merged.stderr), (single.stdout, single.stderr));
    refuses(&sandbox, "tournament --merge 1.jsonl 2.jsonl", 1, "lack 3 of the 10 pairs");
}

#[test]
fn it_resumes_from_a_file_cut_anywhere() {
    let sandbox = warriors();
    let line = format!("{ALL} --json --output run.jsonl --threads 1");
    let (expected, journal) = (run(&sandbox, &line).exits(0).stdout, sandbox.read("run.jsonl"));
    let header = journal.find('\n').unwrap();
    for length in [0, 9, header, header + 1, header + 30, journal.len() - 1, journal.len()] {
        sandbox.write("run.jsonl", &journal[..length]);
        assert_eq!(run(&sandbox, &line).exits(0).stdout, expected);
        assert_eq!(sandbox.read("run.jsonl"), journal, "cut at {length}");
    }
}

#[test]
fn a_whole_last_line_needs_no_line_break() {
    let sandbox = warriors();
    let line = format!("{ALL} --csv --output run.jsonl --threads 1");
    let (expected, journal) = (run(&sandbox, &line).exits(0).stdout, sandbox.read("run.jsonl"));
    sandbox.write("run.jsonl", journal.trim_end());
    assert_eq!(run(&sandbox, "tournament --merge run.jsonl --csv").exits(0).stdout, expected);
    sandbox.write("run.jsonl", Vec::from_iter(journal.lines().take(3)).join("\n"));
    assert!(run(&sandbox, &line).exits(0).stderr.contains("resuming with 2 pairs"));
    assert_eq!(sandbox.read("run.jsonl"), journal);
}

#[test]
fn a_file_that_does_not_list_the_left_out_is_resumed_and_merged() {
    let sandbox = warriors();
    let line = format!("{ALL} --csv --output run.jsonl");
    let (expected, journal) = (run(&sandbox, &line).exits(0).stdout, sandbox.read("run.jsonl"));
    let (header, results) = journal.split_once('\n').unwrap();
    let header = header.split_once(",\"left_out\"").unwrap().0;
    sandbox.write("run.jsonl", format!("{header}}}\n{}\n", results.lines().next().unwrap()));
    assert_eq!(run(&sandbox, &line).exits(0).stdout, expected);
    assert_eq!(run(&sandbox, "tournament --merge run.jsonl --csv").exits(0).stdout, expected);
}

#[test]
fn the_hill_of_those_left_out_is_suggested() {
    let sandbox = warriors();
    sandbox.write("plain.red", "jmp 0");
    sandbox.write("small.red", ";assert CORESIZE==80\njmp 0");
    let stderr = run(&sandbox, "tournament plain.red fine.red small.red broken.red --rounds 1").exits(0).stderr;
    assert!(stderr.ends_with("with `--hill nano`, 1 file that could not play would take part\n"), "{stderr}");
}

#[test]
fn a_warrior_may_come_from_standard_input() {
    let sandbox = warriors();
    let piped =
        sandbox.run_with_input(&["tournament", "-", "hill", "--json"], &sandbox.read("fine.red")).exits(0).json();
    assert_eq!(piped["matrix"], run(&sandbox, "tournament fine.red hill --json").json()["matrix"]);
}

#[test]
fn no_other_file_is_resumed_or_overwritten() {
    let sandbox = warriors();
    run(&sandbox, &format!("{ALL} -o run.jsonl")).exits(0);
    let (journal, source) = (sandbox.read("run.jsonl"), sandbox.read("fine.red"));
    refuses(&sandbox, &format!("{ALL} -o fine.red"), 2, "not the output file of a tournament");
    refuses(&sandbox, &format!("{ALL} -o run.jsonl --seed 9"), 2, "it is played with --sample 1, not with --seed 9");
    refuses(&sandbox, &format!("{ALL} -o run.jsonl --cycles 9"), 2, "other settings");
    assert_eq!((sandbox.read("run.jsonl"), sandbox.read("fine.red")), (journal.clone(), source));

    sandbox.write("damaged.jsonl", journal.clone() + "[0,9,0,0]\n");
    refuses(&sandbox, "tournament --merge damaged.jsonl", 1, "damaged.jsonl:12: this line is damaged");
    sandbox.write("later.jsonl", journal.replace("\"version\":4", "\"version\":5"));
    refuses(&sandbox, "tournament --merge later.jsonl", 2, "format version 5");
    sandbox.write("fine.red", "jmp 0");
    refuses(&sandbox, &format!("{ALL} -o run.jsonl"), 2, "different code for fine.red");
}

#[test]
fn a_file_of_version_1_is_migrated_when_it_resumes_and_has_no_intervals() {
    let sandbox = warriors();
    let mut whole = run(&sandbox, "tournament hill --json --threads 1 --seed 4000 -o new.jsonl").exits(0).json();
    let shortened =
        |line: &str| line.split_once(",[[").map_or(line.to_owned(), |(totals, _)| format!("{totals}]")) + "\n";
    let old: Vec<_> =
        sandbox.read("new.jsonl").replace("\"version\":4", "\"version\":1").lines().map(shortened).collect();
    sandbox.write("cut.jsonl", old.concat().replace("\"version\":1", "\"version\":3"));
    refuses(&sandbox, "tournament --merge cut.jsonl", 1, "cut.jsonl:2: this line is damaged");
    sandbox.write("old.jsonl", old[..2].concat());
    let resumed = run(&sandbox, "tournament hill --json --threads 1 -o old.jsonl").exits(0).json();
    whole["ranking"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|ranked| assert!(ranked["interval"].take().is_array()));
    let (migrated, new) = (sandbox.read("old.jsonl"), sandbox.read("new.jsonl"));
    assert!(migrated.starts_with("{\"format\":\"corelab-tournament\",\"version\":4,"), "{migrated}");
    assert!(migrated.lines().skip(1).eq(old[1].lines().chain(new.lines().skip(2))), "{migrated}");
    assert_eq!((&resumed, &run(&sandbox, "tournament --json --merge old.jsonl").json()), (&whole, &whole));
}

#[test]
fn a_file_goes_on_with_the_placements_and_the_matches_that_it_began_with() {
    let sandbox = warriors();
    sandbox.write("hill/memory.red", super::STUBBORN);
    for placements in ["--seed 77", "--sample 5"] {
        let line = "tournament hill --rounds 20 --json --threads 1 -o run.jsonl";
        let whole = run(&sandbox, &format!("{line} {placements}")).exits(0).stdout;
        let journal = sandbox.read("run.jsonl");
        sandbox.write("run.jsonl", Vec::from_iter(journal.lines().take(3)).join("\n"));
        assert_eq!((run(&sandbox, line).exits(0).stdout, sandbox.read("run.jsonl")), (whole.clone(), journal));
        assert_eq!(run(&sandbox, "tournament --json --merge run.jsonl").stdout, whole);
        std::fs::remove_file(sandbox.path("run.jsonl")).unwrap();
    }
}

#[test]
fn a_warrior_with_no_finished_pair_has_no_rank() {
    let report = run(&warriors(), "tournament hill --json --shard 1/3 -o part.jsonl").exits(0).json();
    assert_eq!((report["ranking"].as_array().unwrap().len(), &report["unplayed"][0]["name"]), (2, &"Sweeper".into()));
    assert!(report["ranking"][0]["interval"].is_null());
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_pairs() {
    let sandbox = warriors();
    for number in 0..40 {
        sandbox.write(&format!("many/{number}.red"), "jmp 0");
    }
    let mut command = sandbox.command(&["tournament", "many", "--json", "--rounds", "4", "--output", "run.jsonl"]);
    let mut child = command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null()).spawn().unwrap();
    let results = || std::fs::read_to_string(sandbox.path("run.jsonl")).unwrap_or_default().lines().skip(1).count();
    while results() == 0 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["pairs_played"]), (Some(130), &results().into()));
}

#[test]
fn bad_requests_say_what_is_wrong() {
    let sandbox = warriors();
    refuses(&sandbox, "tournament fine.red", 2, "from 2 to 5,000 files, not 1");
    refuses(&sandbox, "tournament fine.red broken.red", 1, "from 2 to 5,000 warriors, not 1");
    refuses(&sandbox, "tournament hill --shard 0/2 -o x", 2, "I must be from 1 to N");
    refuses(&sandbox, "tournament hill --shard 1/2", 2, "--output");
    refuses(&sandbox, "tournament --merge x --hill nano", 2, "cannot be used with");
}
