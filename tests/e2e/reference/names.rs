//! The pages that are written by hand must name every message and every key of the commands' JSON.

use std::collections::BTreeSet;

use serde_json::Value;

use super::read;
use super::types::Types;
use crate::docs::with_examples;

fn lacking<'a>(names: impl Iterator<Item = &'a str>, pages: &[&str]) -> BTreeSet<&'a str> {
    let text: String = pages.iter().map(|page| read(page)).collect();
    names.filter(|name| !text.contains(&format!("`{name}`"))).collect()
}

#[test]
fn every_message_is_described() {
    let types = Types::new();
    let missing = lacking(types.messages(), &["language-server.md", "debug-adapter.md", "course.md"]);
    assert!(missing.is_empty(), "describe {missing:?} in docs/reference/language-server.md or debug-adapter.md");
}

/// The keys of `core` and `values` are the user's data, and a `launch` has a page of its own.
fn add_keys(value: &Value, keys: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_keys(item, keys)),
        Value::Object(entries) => {
            keys.extend(entries.keys().cloned());
            let ours = entries.iter().filter(|(key, _)| !["core", "values", "launch"].contains(&key.as_str()));
            ours.for_each(|(_, value)| add_keys(value, keys));
        }
        _ => {}
    }
}

#[test]
fn every_key_of_the_json_is_described() {
    let commands = [
        "check examples/pebble.red",
        "asm examples/pebble.red",
        "run examples/late-bloomer.red",
        "test examples/pebble.red",
        "profile examples/late-bloomer.red",
        "profile examples/lookout.red --against examples/pebble.red",
        "why examples/pebble.red examples/ripple.red",
        "battle examples/pebble.red examples/lookout.red --rounds 2 --stats",
        "bench examples/pebble.red --against examples/ripple.red --compare examples/lookout.red --rounds 4",
        "tournament examples/pebble.red examples/lookout.red --rounds 2",
        "challenge examples/pebble.red --against examples/lookout.red examples/ripple.red --rounds 2",
        "evolve --output run --against examples/lookout.red --cycles 100 --time-limit 0.2",
        "tune examples/pebble.red --vary step=4,8 --against examples/lookout.red --rounds 2",
        "steps",
        "steps --imp 3",
        "run examples/turnover.dunk",
        "verify examples/turnover.dunk",
        "solve examples/turnover.dunk",
        "solve --hint examples/turnover.dunk",
        "levels",
        "run examples/side-step.disco",
        "solve examples/side-step.disco",
        "run examples/detour.progame",
        "solve examples/detour.progame",
    ];
    let (sandbox, mut keys) = (with_examples(), BTreeSet::new());
    for command in commands {
        add_keys(&sandbox.run(&command.split(' ').chain(["--json"]).collect::<Vec<_>>()).json(), &mut keys);
    }
    let missing = lacking(keys.iter().map(String::as_str), &["json.md"]);
    assert!(missing.is_empty(), "describe {missing:?} in docs/reference/json.md");
}
