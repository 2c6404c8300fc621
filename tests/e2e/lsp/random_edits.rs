//! After any edits, the server holds the client's text, and says what it says of that text when it is opened afresh.

use std::cell::RefCell;

use corelab_base::LineIndex;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::client::{Client, range};
use super::{at, started};
use crate::support::Sandbox;

const START: &str = "gap equ 4 ; größe 😀\r\ntop add #gap, bomb\nmov bomb, @bomb\r\njmp top\nbomb dat #0, #0";
const SCRAPS: &[&str] =
    &["", "", " ", "\n", "\r\n", "\r", "é", "😀", "\u{2028}", "\x0c", "; ü", "jmp top", "for 2\r\n", "rof\n", ","];

fn position(text: &str, offset: usize, encoding: &str) -> (usize, usize) {
    let lines = LineIndex::new(text);
    let line = lines.line_of(offset);
    let before = &text[lines.span(line).start..offset];
    let column = match encoding {
        "utf-8" => before.len(),
        "utf-16" => before.encode_utf16().count(),
        _ => before.chars().count(),
    };
    (line, column)
}

/// A place where a cursor can be: not inside a character, nor between CR and LF.
fn cursor(text: &str, offset: usize) -> usize {
    let offset = text.floor_char_boundary(offset);
    offset - usize::from(text[..offset].ends_with('\r') && text[offset..].starts_with('\n'))
}

/// "Apply all safe fixes" replaces the whole text, so a fixable first line makes the server hand its text over.
fn text_in_server(client: &mut Client, uri: &str, version: u64) -> Value {
    client.change(uri, version, json!([{"range": range((0, 0), (0, 0)), "text": "mov 0 1\n"}]));
    let mut params = at(uri, 0, 0);
    params["range"] = range((0, 0), (0, 0));
    params["context"] = json!({"diagnostics": [], "only": ["source.fixAll"]});
    let edit = client.ask("textDocument/codeAction", params)[0]["edit"]["changes"][uri][0].clone();
    assert!(edit["newText"].as_str().unwrap().starts_with("mov 0, 1\n"));
    edit
}

#[test]
fn edits_give_the_text_and_diagnostics_of_a_fresh_open() {
    let sandbox = Sandbox::new();
    for encoding in ["utf-8", "utf-16", "utf-32"] {
        let mut capabilities = super::with_literals();
        capabilities["general"] = json!({"positionEncodings": [encoding]});
        let session = RefCell::new((started(&sandbox, json!({"capabilities": capabilities})), 0));
        let batch = prop::collection::vec((any::<Index>(), 0..8_usize, select(SCRAPS)), 1..4);
        let config = Config { cases: 25, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() };
        let outcome = TestRunner::new(config).run(&prop::collection::vec(batch, 1..8), |batches| {
            let (client, case) = &mut *session.borrow_mut();
            *case += 1;
            let (edited, fresh, mut text) = (format!("untitled:edited{case}"), format!("untitled:fresh{case}"), START.to_owned());
            client.open(&edited, "redcode", &text);
            for (version, batch) in (1..).zip(&batches) {
                let changes = batch.iter().map(|(place, length, scrap)| {
                    let start = cursor(&text, place.index(text.len() + 1));
                    let end = cursor(&text, start + length);
                    let change = json!({"range": range(position(&text, start, encoding), position(&text, end, encoding)), "text": scrap});
                    text.replace_range(start..end, scrap);
                    change
                });
                client.change(&edited, version, changes.collect());
            }
            let last = batches.len() as u64;
            prop_assert_eq!(client.diagnostics(&edited, Some(last)), client.open(&fresh, "redcode", &text));
            prop_assert_eq!(text_in_server(client, &edited, last + 1), text_in_server(client, &fresh, 1));
            Ok(())
        });
        outcome.unwrap();
    }
}
