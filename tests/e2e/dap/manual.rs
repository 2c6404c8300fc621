//! Holds the pages on debugging true.

use corelab_debug::FILTERS;
use corelab_debug::console::COMMANDS;
use serde_json::json;

use super::client::Client;
use crate::support::repository;

fn read(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

/// The `text` blocks of the page are one session. Lines that begin with `> ` are typed into the console, and
/// the fix is saved before `reload`.
#[test]
fn the_walk_through_happens_as_written() {
    let page = read("docs/debugging.md");
    let written: String = page.split("```text\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    let mut client = Client::launched(&[("late-bloomer.red", &read("examples/late-bloomer.red"))], json!({}));
    client.go("configurationDone");
    let mut seen = client.output();
    for line in written.lines().filter_map(|line| line.strip_prefix("> ")) {
        if line == "reload" {
            client.sandbox.write("late-bloomer.red", read("examples/late-bloomer.red").replace("3044", "3048"));
        }
        seen += &format!("> {line}\n{}\n", client.console(line));
        if !client.drain("continued").is_empty() {
            client.stopped();
        }
        seen += &client.output();
    }
    assert!(written.contains("> why\n"));
    assert!(seen == written, "the session was:\n{seen}");
}

#[test]
fn every_command_and_filter_is_listed() {
    let page = read("docs/debugging.md");
    for command in COMMANDS {
        let head = format!("{} {}", command.name, command.arguments.replace('|', "\\|"));
        let row = format!("| `{}` | {} |", head.trim_end(), command.summary);
        assert!(page.contains(&row), "{row}");
    }
    assert!(FILTERS.iter().all(|filter| page.contains(&format!("| `{}` |", filter.name))));
}
