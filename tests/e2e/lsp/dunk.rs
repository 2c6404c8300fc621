//! Playing Dunk and running its tests.

use serde_json::{Value, json};

use super::client::{Client, range};
use super::{at, each, plain, uri};
use crate::support::Sandbox;

const OPEN_LANE: &str = ";task G1=4 G2=0 R1=1 R2=2 BB=4\n";
const GUARDED_LANE: &str = ";task G1=4 G2=0 R1=1 R2=6 BB=4\n";

fn tests(client: &mut Client, uri: &str, run: Value) -> Value {
    client.ask("corelab/tests", json!({"uri": uri, "run": run}))
}

#[test]
fn tests_are_of_the_open_text_and_not_of_the_file() {
    let sandbox = Sandbox::with(&[("a.dunk", ";level layup\nPS")]);
    let (mut client, file) = (plain(&sandbox), uri(&sandbox, "a.dunk"));
    client.open(&file, "dunk", &format!("{OPEN_LANE}{GUARDED_LANE}\nMV G1,7"));
    let (listed, mut ran) = (tests(&mut client, &file, Value::Null), tests(&mut client, &file, json!(true)));
    assert_eq!(each(&listed["tests"], "/result"), [Value::Null, Value::Null]);
    assert_eq!(listed["revision"], ran["revision"].take());
    insta::assert_snapshot!(serde_json::to_string_pretty(&ran).unwrap());
    assert_eq!(
        each(&tests(&mut client, &file, json!([2, 0, 9]))["tests"], "/result/passed"),
        [Value::Null, json!(false)]
    );
    assert!(client.request("corelab/tests", json!({"uri": file, "run": "all"}))["error"].is_object());

    client.change(&file, 1, json!([{"text": ";level layup\nMV G1,"}]));
    let broken = tests(&mut client, &file, json!(true));
    assert_ne!(broken["revision"], listed["revision"]);
    assert_eq!((&broken["error"]["line"], each(&broken["tests"], "/result")), (&json!(2), vec![Value::Null]));
}

#[test]
fn the_revision_follows_a_level_file_on_disk_and_in_a_buffer() {
    let sandbox = Sandbox::with(&[("lane.dunk", OPEN_LANE)]);
    let (mut client, file) = (plain(&sandbox), uri(&sandbox, "a.dunk"));
    client.open(&file, "dunk", ";level lane.dunk\nMV G1,7");
    let first = tests(&mut client, &file, json!(true));
    assert_eq!(first["inputs"], json!([corelab_base::uri::to_path(&uri(&sandbox, "lane.dunk"))]));
    sandbox.write("lane.dunk", GUARDED_LANE);
    let second = tests(&mut client, &file, json!(true));
    client.open(&uri(&sandbox, "lane.dunk"), "dunk", &format!(";par 1\n{OPEN_LANE}"));
    let all = json!([first, second, tests(&mut client, &file, json!(true))]);
    assert_eq!(each(&all, "/tests/0/result/passed"), [true, false, true]);
    assert_eq!(all[2]["tests"][0]["result"]["summary"], "scored in 1 step; 1 line, par 1");
    let revisions = each(&all, "/revision");
    assert!(revisions[0] != revisions[1] && revisions[1] != revisions[2] && revisions[0] != revisions[2]);
}

#[test]
fn any_language_can_be_asked_for_its_tests() {
    let sandbox = Sandbox::new();
    let (mut client, warrior) = (plain(&sandbox), uri(&sandbox, "a.red"));
    client.open(&warrior, "redcode", "mov 0, 1");
    let none = tests(&mut client, &warrior, json!(true));
    assert_eq!((&none["tests"], &none["error"]), (&json!([]), &Value::Null));
    client.open("untitled:1", "dunk", ";level relay");
    let untitled = client.ask("corelab/tests", json!({"uri": "untitled:1", "language": "dunk"}));
    assert_eq!(each(&untitled["tests"], "/name"), ["Task 1", "Task 2"]);
}

#[test]
fn a_client_without_lenses_gets_the_levels_and_a_hint() {
    let sandbox = Sandbox::new();
    let (mut client, file) = (plain(&sandbox), uri(&sandbox, "a.dunk"));
    client.open(&file, "dunk", ";level \nMV ");
    for (line, character, count) in [(0, 7, 15), (1, 3, 0)] {
        let mut params = at(&file, line, character);
        params["context"] = json!({"triggerKind": 2, "triggerCharacter": " "});
        assert_eq!(each(&client.ask("textDocument/completion", params), "/label").len(), count);
    }

    client.change(&file, 1, json!([{"text": ";level give-and-go\nPS"}]));
    let params = json!({"textDocument": {"uri": file}, "range": range((1, 0), (1, 0)), "context": {"diagnostics": []}});
    let commands = each(&client.ask("textDocument/codeAction", params), "/command");
    let hint = commands.into_iter().find(|command| command["title"] == "Hint").unwrap();
    client.ask("workspace/executeCommand", hint);
    let shown = client.wait_for(|message| message["method"] == "window/showMessage");
    assert_eq!(shown["params"]["message"], "Insert `MV G2,07` before `PS` on line 2. Then it scores in every task.");
}
