//! A score is never shown as current when it is not.

use serde_json::{Value, json};

use super::desk::{Desk, uri};
use super::{each, started};
use crate::support::Sandbox;

const IDLE: &str = ";redcode-nano\n;name Mine\njmp 0";
const DEAD: &str = ";redcode-nano\n;name Mine\nnop 0";
const FILES: [(&str, &str); 2] =
    [("corelab.toml", "opponents = ['hill']\n[score]\nrounds = 8"), ("hill/foe.red", ";name Foe\njmp 0")];

fn scored() -> Desk {
    let mut desk = Desk::with(&FILES);
    desk.open("a.red", IDLE);
    desk.save("a.red", IDLE);
    assert_eq!(score(&desk), "100.0");
    desk
}

fn score(desk: &Desk) -> Value {
    desk.status("a.red")["score"].clone()
}

fn command(desk: &mut Desk, name: &str) -> Value {
    desk.ask("workspace/executeCommand", json!({"command": name, "arguments": [uri("a.red")]}))
}

#[test]
fn an_edit_makes_it_old_and_errors_or_another_hill_take_it_away() {
    let mut desk = scored();
    desk.edit("a.red", DEAD);
    assert_eq!((score(&desk), desk.lenses("a.red")[2].clone()), (json!("100.0 (old)"), json!("Score 100.0 (old)")));
    desk.edit("a.red", IDLE);
    assert_eq!(score(&desk), "100.0");
    desk.edit("a.red", &IDLE.replace("nano", "tiny"));
    assert_eq!(score(&desk), Value::Null);
    desk.save("a.red", &IDLE.replace("jmp", "xjmp"));
    assert_eq!(score(&desk), Value::Null);
    assert_eq!(desk.shown(), [""; 0]);
}

#[test]
fn the_baseline_stays_through_saves_and_a_reload_until_it_is_reset() {
    let mut desk = scored();
    for text in [DEAD, IDLE, DEAD, DEAD] {
        desk.save("a.red", text);
        assert_eq!(score(&desk), if text == DEAD { "0.0 (-100.0)" } else { "100.0" });
    }
    let mut desk = Desk::start(json!({"initializationOptions": {"clientCommands": true}}), desk.files);
    desk.open("a.red", DEAD);
    assert_eq!(
        desk.lenses("a.red")[2..],
        [
            "Score 0.0 (-100.0), rank 2 of 2",
            "Debug a round lost to Foe",
            "Reset the baseline (100.0)",
            "History",
            "Improve this warrior"
        ]
    );
    assert_eq!(command(&mut desk, "corelab.baselineText"), IDLE);
    command(&mut desk, "corelab.setBaseline");
    assert_eq!(score(&desk), "0.0");
}

#[test]
fn a_first_line_that_scores_nothing_is_no_baseline() {
    let mut desk = Desk::with(&FILES);
    desk.open("a.red", "");
    let scores = [DEAD, IDLE, DEAD].map(|text| {
        desk.save("a.red", text);
        score(&desk)
    });
    assert_eq!(scores, ["0.0", "100.0", "0.0 (-100.0)"]);
}

#[test]
fn the_baseline_moves_with_its_file_and_a_new_file_at_its_path_has_none() {
    let mut desk = scored();
    desk.close("a.red");
    desk.files.insert("/w/b.red", DEAD);
    desk.open("b.red", DEAD);
    desk.notify("workspace/didRenameFiles", json!({"files": [{"oldUri": uri("a.red"), "newUri": uri("b.red")}]}));
    assert_eq!(desk.status("b.red")["score"], "0.0 (-100.0)");
    desk.open("a.red", "");
    desk.save("a.red", DEAD);
    assert_eq!(score(&desk), "0.0");
}

#[test]
fn a_change_within_the_noise_may_be_luck() {
    let bomber = |step| format!(";redcode-nano\ntop add #{step}, 3\nmov 2, @2\njmp top\ndat 0, 0");
    let mut desk = Desk::with(&[FILES[0], ("hill/foe.red", &bomber(4))]);
    desk.open("a.red", &bomber(4));
    desk.save("a.red", &bomber(7));
    assert!(score(&desk).as_str().unwrap().ends_with(", may be luck)"), "{}", score(&desk));
}

#[test]
fn a_changed_opponent_renews_it_and_one_that_is_left_out_is_named() {
    let mut desk = scored();
    desk.open("hill/foe.red", FILES[1].1);
    assert_eq!(score(&desk), "100.0");
    desk.edit("hill/foe.red", "dat 0");
    assert_eq!(score(&desk), "100.0 (old)");
    desk.wait(1);
    assert_eq!(score(&desk), "300.0");
    desk.files.insert("/w/hill/new.red", "\nxjmp 0");
    desk.wait(2);
    assert_eq!(score(&desk), "300.0, 1 left out");
    insta::assert_snapshot!(desk.status("a.red")["scoreDetail"].as_str().unwrap(), @"Score 300.0 for Mine against 1 opponent on hill nano, 8 rounds each. Allowing for luck, the true score is likely 234.9 to 300.0. Left out: new.red (line 2: `xjmp` is not an opcode). This is the baseline, which later versions are compared with. It ranks 1 of 2. It enters the hill, and pushes off foe (foe.red), which it leads by 300.0 points. Winning every round would score 300.");
}

#[test]
fn an_open_opponent_plays_until_its_file_goes_and_again_once_it_is_saved() {
    let (mut desk, rank) = (scored(), |desk: &Desk| desk.status("a.red")["rank"].clone());
    desk.open("hill/weak.red", "dat 0");
    desk.wait(2);
    assert_eq!((score(&desk), rank(&desk)), (json!("200.0"), json!("1 of 3")), "a buffer that was never saved");
    desk.save("hill/weak.red", "dat 0");
    desk.files.remove("/w/hill/weak.red");
    desk.files.insert("/w/hill/renamed.red", "dat 0");
    desk.wait(2);
    assert_eq!((score(&desk), rank(&desk)), (json!("200.0"), json!("1 of 3")));
    desk.files.remove("/w/hill/renamed.red");
    desk.wait(2);
    assert_eq!(score(&desk), "100.0");
    desk.save("hill/weak.red", "dat 0");
    desk.wait(2);
    assert_eq!(score(&desk), "200.0");
}

#[test]
fn a_warrior_whose_file_has_gone_is_still_reported_on_from_its_buffer() {
    let mut desk = scored();
    desk.files.remove("/w/a.red");
    desk.edit("a.red", DEAD);
    desk.wait(2);
    let report = command(&mut desk, "corelab.report");
    assert_eq!((&report["source"], &report["bench"]["score"]), (&json!(DEAD), &json!(0.0)));
}

#[test]
fn it_has_a_rank_among_configured_opponents_and_none_when_it_is_old() {
    let (mut desk, rank) = (scored(), |desk: &Desk| desk.status("a.red")["rank"].clone());
    desk.files.insert("/w/hill/dud.red", "dat 0");
    desk.wait(2);
    assert_eq!(rank(&desk), "1 of 3");
    desk.edit("a.red", DEAD);
    assert_eq!(rank(&desk), Value::Null);
    desk.save("a.red", DEAD);
    assert_eq!(rank(&desk), "2 of 3");

    desk.files.insert("/w/corelab.toml", "[score]\nrounds = 2");
    desk.wait(2);
    assert!(score(&desk).is_string() && rank(&desk).is_null(), "the bundled opponents are no hill");
}

#[test]
fn its_rank_on_a_kept_hill_follows_that_hills_settings() {
    let (mut desk, verdict) = (scored(), |desk: &Desk| desk.status("a.red")["rankDetail"].to_string());
    desk.files.insert("/w/hill/dud.red", "dat 0");
    desk.wait(2);
    assert!(verdict(&desk).contains("pushes off dud"), "{}", verdict(&desk));
    let ledger = json!({"format": "corelab-hill", "version": 1, "hill": "nano", "size": 5, "ranking": "push-off",
        "rounds": 2, "challenges": 0, "warriors": []});
    desk.files.insert("/w/hill/corelab-hill.json", ledger.to_string());
    desk.wait(2);
    assert!(
        verdict(&desk).contains("a place is free") && verdict(&desk).contains("the order of the files"),
        "{}",
        verdict(&desk)
    );
}

#[test]
fn a_renewal_waits_for_half_typed_code_to_be_saved() {
    let mut desk = scored();
    desk.edit("a.red", DEAD);
    desk.files.insert("/w/hill/foe.red", "dat 0");
    desk.wait(3);
    desk.edit("a.red", IDLE);
    assert_eq!(score(&desk), "100.0 (old)");
}

#[test]
fn a_mended_corelab_toml_brings_it_back() {
    let mut desk = scored();
    desk.open("corelab.toml", "opponents = [");
    desk.wait(1);
    assert!(
        score(&desk).is_null()
            && desk.status("a.red")["scoreDetail"].as_str().unwrap().starts_with("No score: corelab.toml, line 1")
    );
    desk.close("corelab.toml");
    desk.wait(1);
    assert_eq!(score(&desk), "100.0");
}

#[test]
fn each_editor_gets_a_message_that_it_can_show() {
    let said = ["helix", "Neovim", "Emacs"].map(|name| {
        let mut desk = Desk::for_client(json!({"clientInfo": {"name": name}}), &FILES);
        desk.open("a.red", IDLE);
        desk.save("a.red", &DEAD.replace("Mine", "Me"));
        format!("{name}: {}", desk.shown().join("|"))
    });
    insta::assert_snapshot!(said.join("\n").replace(r"'w\a.red'", "w/a.red"), @"
    helix: Score 0.0 (-100.0) for Me, rank 2 of 2. See a loss: :debug-start lost w/a.red
    Neovim: Score 0.0 (-100.0) for Me, rank 2 of 2
    Emacs: Score 0.0 (-100.0) for Me against 1 opponent on hill nano, 8 rounds each. Allowing for luck, the true score is likely 0.0 to 65.1. The baseline, the version that it is compared with, scores 100.0 in the same rounds. It ranks 2 of 2. It does not enter the hill: it trails Foe, the lowest on it, by 300.0 points. Winning every round would score 300.
    ");
}

#[test]
fn a_save_that_is_overtaken_by_a_renewal_still_gets_its_message() {
    let mut desk = Desk::for_client(json!({"clientInfo": {"name": "Neovim"}}), &FILES);
    desk.open("a.red", IDLE);
    desk.save("a.red", IDLE);
    desk.files.insert("/w/hill/foe.red", "dat 0");
    desk.send(json!({"method": "textDocument/didSave", "params": {"textDocument": {"uri": uri("a.red")}}}));
    let changes = json!([{"uri": uri("hill/foe.red"), "type": 2}]);
    desk.send(json!({"method": "workspace/didChangeWatchedFiles", "params": {"changes": changes}}));
    desk.wait(2);
    let shown = desk.shown();
    assert!(shown.len() == 2 && shown[1].starts_with("Score 300.0"), "{shown:?}");
}

#[test]
fn a_rough_score_comes_first_and_is_refined_to_the_whole_one() {
    // Rounds this long come in several waves, and these end at once.
    let config =
        "opponents = ['foe.red']\nhill = 'long'\n[hills.long]\nbase = 'tiny'\ncycles = 10000000\n[score]\nrounds = 900";
    let mut desk = Desk::with(&[("corelab.toml", config), ("foe.red", "dat 0")]);
    let labels = |desk: &mut Desk, method: &str| {
        let heard = std::mem::take(&mut desk.heard).into_iter().filter(|message| message["method"] == method);
        let mut labels =
            Vec::from_iter(heard.filter_map(|message| message["params"]["score"].as_str().map(str::to_owned)));
        labels.dedup();
        labels
    };
    let assert_refined = |labels: Vec<String>| {
        let (whole, rough) = labels.split_last().unwrap();
        let margins =
            Vec::from_iter(rough.iter().map(|label| label.strip_prefix("300 ± ").unwrap().parse::<u32>().unwrap()));
        assert!(whole == "300.0" && margins.len() > 1 && margins.is_sorted_by(|one, next| one > next), "{labels:?}");
    };
    desk.open("a.red", "jmp 0");
    desk.save("a.red", "jmp 0");
    assert_refined(labels(&mut desk, "corelab/status"));
    desk.save("a.red", "jmp 0");
    assert_eq!(labels(&mut desk, "corelab/status"), ["300.0"]);
    command(&mut desk, "corelab.report");
    assert_refined(labels(&mut desk, "corelab/scoreSoFar"));
}

#[test]
fn a_client_with_no_status_bar_hears_of_a_close_rank_before_it_has_played_on() {
    let bomber = |step: u32| format!(";redcode-nano\ntop add #{step}, 3\nmov 2, @2\njmp top\ndat 0, 0");
    let files = [FILES[0], ("hill/a.red", &*bomber(12)), ("hill/b.red", &*bomber(28))];
    let mut desk = Desk::for_client(json!({"clientInfo": {"name": "Emacs"}}), &files);
    desk.open("a.red", &bomber(36));
    desk.save("a.red", &bomber(36));
    let doubts = Vec::from_iter(desk.shown().iter().map(|message| message.contains("Luck still matters")));
    assert_eq!(doubts, [true, false], "{:?}", desk.shown());
}

#[test]
fn an_endless_rank_holds_up_no_request() {
    let config = "opponents = ['hill']\nhill = 'long'\n[hills.long]\ncycles = 1000000000\n[score]\nrounds = 100";
    let sandbox = Sandbox::with(&[("corelab.toml", config), ("a.red", "nop 0")]);
    ["hill/one.red", "hill/other.red"].iter().for_each(|name| drop(sandbox.write(name, "jmp 0")));
    let mut client = started(&sandbox, json!({"capabilities": {}, "initializationOptions": {"clientCommands": true}}));
    let warrior = super::uri(&sandbox, "a.red");
    client.open(&warrior, "redcode", "nop 0");
    client.notify("textDocument/didSave", json!({"textDocument": {"uri": warrior}}));
    let status = client.wait_for(|message| message["params"]["isRanking"] == true)["params"].take();
    assert_eq!((&status["score"], &status["isScoring"]), (&json!("0.0"), &json!(false)));
    let lineup = client.ask("corelab/opponents", json!({"uri": warrior}));
    assert_eq!(each(&lineup["opponents"], "/name"), ["one", "other"]);
    let report = client.ask("workspace/executeCommand", json!({"command": "corelab.report", "arguments": [warrior]}));
    assert_eq!(report["bench"]["score"], 0.0);
}

#[test]
fn too_many_opponents_to_rank_are_given_as_the_reason() {
    let mut desk = scored();
    (0..50).for_each(|number| desk.files.insert(format!("/w/hill/{number}.red"), "dat 0"));
    desk.wait(2);
    let status = desk.status("a.red");
    assert!(status["rank"].is_null() && status["rankDetail"].as_str().unwrap().contains("`corelab challenge`"));
    assert!(desk.lenses("a.red")[2].as_str().unwrap().ends_with(", no rank above 50 opponents"));
}

#[test]
fn one_change_to_an_opponent_renews_every_score_that_rests_on_it_and_so_does_its_undoing() {
    let mut desk = scored();
    desk.open("b.red", IDLE);
    desk.save("b.red", IDLE);
    for (foe, expected) in [("dat 0", "300.0"), (FILES[1].1, "100.0"), ("dat 0", "300.0")] {
        desk.files.insert("/w/hill/foe.red", foe);
        desk.wait(2);
        assert_eq!([score(&desk), desk.status("b.red")["score"].clone()], [expected; 2]);
    }
}

#[test]
fn a_client_that_has_not_fetched_the_changed_lenses_is_asked_once_more() {
    let capabilities = json!({"workspace": {"codeLens": {"refreshSupport": true}}});
    let mut desk = Desk::for_client(json!({"capabilities": capabilities}), &FILES);
    desk.open("a.red", IDLE);
    desk.save("a.red", IDLE);
    for (has_fetched, expected) in [(true, 0), (false, 1)] {
        desk.edit("a.red", DEAD);
        has_fetched.then(|| desk.lenses("a.red"));
        desk.heard.clear();
        desk.wait(3);
        assert_eq!(desk.heard.iter().filter(|it| it["method"] == "workspace/codeLens/refresh").count(), expected);
    }
}
