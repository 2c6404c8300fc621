use serde_json::json;

use crate::support::Sandbox;

const BOARD: &str = "board\n│p#o┃\n";
const COURSE: &str = "level 2\nstart 7,3\ntarget 6,8\n";

#[test]
fn a_solution_wins_when_added_to_the_file() {
    for (name, puzzle) in [("a.disco", BOARD), ("a.progame", COURSE)] {
        let sandbox = Sandbox::with(&[(name, puzzle)]);
        sandbox.run(&["check", name]).exits(0);
        sandbox.run(&["run", name]).exits(1);
        sandbox.write(name, puzzle.to_owned() + &sandbox.run(&["solve", name]).exits(0).stdout);
        sandbox.run(&["run", name]).exits(0);
    }
}

#[test]
fn disco_tells_no_solution_from_a_search_that_was_stopped() {
    let sandbox = Sandbox::with(&[("a.disco", "board\np..#o")]);
    let proof = sandbox.run(&["solve", "--json", "a.disco"]).exits(1).json();
    assert_eq!(proof, json!({"moves": null, "length": null, "proved": true, "states": 3}));
    assert_eq!(sandbox.run(&["solve", "--json", "--max-states", "2", "a.disco"]).exits(1).json()["proved"], false);
}

#[test]
fn progame_shows_where_the_marker_can_end() {
    let sandbox = Sandbox::with(&[("a.progame", &format!("{COURSE}inputs 2 4 0 4"))]);
    let ends = json!([{"square": [6, 4], "probability": 0.5}, {"square": [6, 8], "probability": 0.5}]);
    assert_eq!(sandbox.run(&["run", "--json", "a.progame"]).exits(0).json()["ends"], ends);
}

#[test]
fn a_board_saved_as_utf16_with_crlf_is_run_and_formatted_as_it_was_saved() {
    let saved = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}\u{1a}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let sandbox = Sandbox::new();
    let path = sandbox.write("A.DISCO", saved(&format!("{BOARD}MOVES\u{a0}L  L\tL R\n")));
    let report = sandbox.run(&["run", "--json", "A.DISCO"]).exits(0).json();
    assert_eq!(report, json!({"won": true, "moves": 3, "dancers": [[0, 3]]}));
    sandbox.run(&["fmt", "A.DISCO"]).exits(0);
    assert_eq!(std::fs::read(path).unwrap(), saved(&format!("{BOARD}moves L L L R\n")));
}

#[test]
fn play_says_what_is_in_its_way() {
    let sandbox = Sandbox::with(&[("a.disco", "board\npx"), ("a.red", "mov 0, 1")]);
    for (args, code, message) in [
        (&["play"][..], 2, "needs a terminal"),
        (&["play", "disko"], 2, "the games are disco and progame"),
        (&["play", "--board", "99"], 2, "there is no board 99"),
        (&["play", "disco", "--profile", "1"], 2, "`--profile` with `play progame`"),
        (&["play", "a.red"], 2, "only .disco and .progame"),
        (&["play", "a.disco"], 1, "`x` is not a glyph"),
    ] {
        let stderr = sandbox.run(args).exits(code).stderr;
        assert!(stderr.contains(message), "{args:?}: {stderr}");
    }
}
