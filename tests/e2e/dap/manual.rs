//! Holds the pages on debugging true.

use corelab_debug::FILTERS;
use serde_json::json;

use super::client::Client;
use crate::docs::may_update;
use crate::support::repository;

fn read(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

/// The `text` blocks of the page are one session. Lines that begin with `> ` are typed into the console, and
/// the fix is saved before `reload`.
#[test]
fn the_walk_through_happens_as_written() {
    const PAGE: &str = "docs/guide/debugging.md";
    let page = read(PAGE);
    let mut client = Client::launched(&[("late-bloomer.red", &read("examples/late-bloomer.red"))], json!({}));
    client.go("configurationDone");
    let mut parts: Vec<String> = page.split("```text\n").map(str::to_owned).collect();
    for part in &mut parts[1..] {
        let (block, prose) = part.split_once("```").unwrap();
        let mut seen = client.output();
        for line in block.lines().filter_map(|line| line.strip_prefix("> ")) {
            if line == "reload" {
                client.sandbox.write("late-bloomer.red", read("examples/late-bloomer.red").replace("3044", "3048"));
            }
            seen += &format!("> {line}\n{}\n", client.console(line));
            if !client.drain("continued").is_empty() {
                client.stopped();
            }
            seen += &client.output();
        }
        *part = format!("{seen}```{prose}");
    }
    let fresh = parts.join("```text\n");
    assert!(page.contains("> why\n"));
    if may_update() {
        std::fs::write(repository().join(PAGE), fresh).unwrap();
    } else {
        assert!(fresh == page, "CORELAB_UPDATE_DOCS=1 would make the page:\n{fresh}");
    }
}

#[test]
fn every_filter_is_listed() {
    let page = read("docs/reference/debugging.md");
    assert!(FILTERS.iter().all(|filter| page.contains(&format!("| `{}` |", filter.name))));
}
