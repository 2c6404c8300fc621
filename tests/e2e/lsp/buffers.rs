//! Open buffers lie over the files, and a change to either renews what depends on it.

use serde_json::json;

use super::desk::{Desk, uri};
use super::each;
use crate::support::native;

const NONE: [&str; 0] = [];

#[test]
fn an_unsaved_corelab_toml_counts_until_it_is_closed() {
    let mut desk = Desk::with(&[("corelab.toml", "hill = 'nano'")]);
    desk.open("sub/a.red", "for 6\njmp 0\nrof");
    desk.open("corelab.toml", "hill = 'nano'");
    assert_eq!(desk.codes("sub/a.red"), ["too-long"]);
    desk.edit("corelab.toml", "hill = 'mine'\n[hills.mine]\nbase = 'nano'\nlength = 6");
    assert_eq!((desk.codes("sub/a.red").len(), &desk.status("sub/a.red")["target"]), (0, &json!("mine")));
    assert_eq!(
        each(&desk.ask("corelab/hills", json!({"uri": uri("sub/a.red")}))["hills"], "/name").last().unwrap(),
        "mine"
    );
    desk.close("corelab.toml");
    assert_eq!(desk.codes("sub/a.red"), ["too-long"]);
}

#[test]
fn a_solution_follows_its_level_in_a_buffer_and_in_a_file() {
    const TASK: &str = ";task G1=0 G2=2 R1=1 R2=4 BB=0\n";
    let mut desk = Desk::with(&[]);
    desk.open("a.dunk", ";level mine.dunk\nIC\nIC");
    assert_eq!(desk.codes("a.dunk"), ["bad-level"]);
    desk.open("mine.dunk", TASK);
    assert_eq!(desk.codes("a.dunk"), NONE);
    desk.edit("mine.dunk", &format!("{TASK};lines 1"));
    assert_eq!(desk.codes("a.dunk"), ["too-long"]);
    desk.close("mine.dunk");
    assert_eq!(desk.codes("a.dunk"), ["bad-level"]);
    desk.files.insert("/w/mine.dunk", TASK);
    desk.wait(1);
    assert_eq!(desk.codes("a.dunk"), NONE);
}

#[test]
fn a_missing_opponent_is_blamed_only_while_it_is_missing() {
    let mut desk = Desk::with(&[]);
    desk.open("corelab.toml", "opponents = ['hill']");
    assert_eq!(desk.codes("corelab.toml"), ["config"]);
    desk.files.insert("/w/hill/a.red", "jmp 0");
    desk.wait(1);
    assert_eq!(desk.codes("corelab.toml"), NONE);
}

#[test]
fn choosing_opponents_changes_only_their_list() {
    let config = "# mine\r\nopponents = ['old.red'] # why\r\n[score]\r\nrounds = 4\r\n";
    let mut desk = Desk::with(&[("p/corelab.toml", config), ("p/old.red", ";name Old\njmp 0")]);
    desk.open("p/a.red", "xjmp 0");
    desk.open("b.red", "jmp 0");
    assert_eq!(
        desk.ask("corelab/opponents", json!({"uri": uri("p/a.red")}))["opponents"],
        json!([{"name": "Old", "path": native("/w/p/old.red")}])
    );
    let mut choose = |name| {
        desk.ask(
            "corelab/configWithOpponents",
            json!({"uri": uri(name), "folder": native("/w"), "opponents": ["/w/hill", "/w/p/x.red"]}),
        )
    };
    let text = config.replace("['old.red']", r#"["../hill", "x.red"]"#);
    assert_eq!(choose("p/a.red"), json!({"path": native("/w/p/corelab.toml"), "text": text}));
    assert_eq!(
        choose("b.red"),
        json!({"path": native("/w/corelab.toml"), "text": "opponents = [\"hill\", \"p/x.red\"]\n"})
    );
}

#[test]
fn a_search_sees_changed_files_and_can_be_cancelled() {
    let mut desk =
        Desk::for_client(json!({"rootUri": "file:///w"}), &[("a.red", "top jmp top"), ("b.red", "tip jmp tip")]);
    let names = |desk: &mut Desk| each(&desk.ask("workspace/symbol", json!({"query": "tp"})), "/name");
    assert_eq!(names(&mut desk), ["top", "tip"]);
    desk.files.insert("/w/a.red", "trap jmp trap");
    desk.files.remove("/w/b.red");
    assert_eq!(names(&mut desk), ["trap"]);
    desk.send(json!({"id": 7, "method": "workspace/symbol", "params": {"query": ""}}));
    desk.send(json!({"method": "$/cancelRequest", "params": {"id": 7}}));
    assert_eq!(each(&desk.connection.take_output().messages.into(), "/error/code"), [-32800]);
}
