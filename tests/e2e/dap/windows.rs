//! One file has many spellings on Windows, and an editor mixes them.

use serde_json::json;

use super::BOMBER;
use super::client::Client;

#[test]
fn a_breakpoint_is_hit_however_its_path_is_spelt() {
    let spellings: [fn(&str) -> String; 3] = [
        |path| path.to_lowercase(),
        |path| path.replace('\\', "/"),
        |path| format!("file:///{}", path.to_lowercase().replace('\\', "/").replace(':', "%3A").replace(' ', "%20")),
    ];
    for spell in spellings {
        let mut client = Client::initialized(&[("My Hill/Bomber.red", BOMBER)]);
        let path = client.sandbox.path("My Hill/Bomber.red").to_str().unwrap().to_owned();
        client.ask("launch", json!({"program": path}));
        let set = client.ask("setBreakpoints", json!({"source": {"path": spell(&path)}, "breakpoints": [{"line": 4}]}));
        assert_eq!(set["breakpoints"][0]["verified"], true);
        assert_eq!(client.go("configurationDone")["reason"], "breakpoint");
        let frame = client.frames().remove(0);
        assert_eq!((&frame["source"]["path"], &frame["line"]), (&json!(path), &json!(4)));
    }
}
