//! Between what clients really send and what tower-lsp-server's strict types take.

use std::collections::{BTreeSet, HashMap};

use corelab_base::uri::well_formed;
use serde_json::{Value, json};

/// Mends parameters that would be refused although their meaning is plain.
pub fn relax(message: &mut Value) {
    let Some(fields) = message.as_object_mut() else { return };
    let relaxed = match fields.get("method").and_then(Value::as_str) {
        // One value that the types do not know would fail all of it, so the session reads it as plain JSON.
        Some("initialize") => json!({"capabilities": {}, "initializationOptions": fields.remove("params")}),
        Some("initialized") => json!({}),
        Some("shutdown" | "exit") => return drop(fields.remove("params")),
        _ => return,
    };
    fields.insert("params".to_owned(), relaxed);
}

/// How the client writes URIs, where that is not as the standard says. Helix leaves `[ ] ^ |` unescaped.
#[derive(Default)]
pub struct Spelling {
    /// By the well-formed URI.
    sent: HashMap<String, String>,
    unescaped: BTreeSet<char>,
}

impl Spelling {
    pub fn read(&mut self, uri: &mut String) {
        let strict = well_formed(uri).into_owned();
        if strict != *uri {
            self.unescaped.extend(uri.chars().filter(|character| !strict.contains(*character)));
            self.sent.insert(strict.clone(), std::mem::replace(uri, strict));
        }
    }

    pub fn read_all(&mut self, message: &mut Value) {
        each_uri("", message, &mut |uri| self.read(uri));
    }

    pub fn write_all(&self, message: &mut Value) {
        if self.sent.is_empty() {
            return;
        }
        let unescape = |uri: String, character: &char| {
            let character = character.to_string();
            uri.replace(&*well_formed(&character), &character)
        };
        each_uri("", message, &mut |uri| {
            *uri = self.sent.get(uri).cloned().unwrap_or_else(|| self.unescaped.iter().fold(uri.clone(), unescape));
        });
    }
}

fn each_uri(key: &str, value: &mut Value, visit: &mut dyn FnMut(&mut String)) {
    match value {
        Value::String(text) if matches!(key, "uri" | "rootUri" | "arguments") => visit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| each_uri(key, item, visit)),
        // A workspace edit has its URIs as keys.
        Value::Object(edits) if key == "changes" => {
            for (mut uri, changes) in std::mem::take(edits) {
                visit(&mut uri);
                edits.insert(uri, changes);
            }
        }
        Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| each_uri(key, field, visit)),
        _ => {}
    }
}
