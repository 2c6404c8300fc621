use std::sync::Arc;

use corelab_base::{Diagnostic, Document, Edit, Host, Span};
use corelab_ide::{Analysis, Language, Languages, Topic};
use corelab_lsp::Connection;
use serde_json::json;

/// It panics when it reads `panic`, and whenever it is asked to format.
struct Brittle(Document);

impl Language for Brittle {
    fn id(&self) -> &'static str {
        "brittle"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &[]
    }

    fn analyze(&self, document: Document) -> Box<dyn Analysis> {
        assert_ne!(&*document.text, "panic");
        Box::new(Self(document))
    }

    fn topics(&self) -> Vec<Topic> {
        Vec::new()
    }
}

impl Analysis for Brittle {
    fn document(&self) -> &Document {
        &self.0
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        vec![Diagnostic::hint("echo", Span::at(0), &*self.0.text)]
    }

    fn format(&self) -> Result<Vec<Edit>, String> {
        panic!("as promised")
    }
}

#[test]
fn a_panic_costs_one_message() {
    let document = json!({"uri": "untitled:a", "languageId": "brittle", "version": 1, "text": "panic"});
    let params = json!({
        "capabilities": {}, "textDocument": document, "contentChanges": [{"text": "calm"}],
        "options": {"tabSize": 8, "insertSpaces": true},
    });
    let messages = [
        json!({"id": 1, "method": "initialize", "params": params}),
        json!({"method": "textDocument/didOpen", "params": params}),
        json!({"method": "textDocument/didChange", "params": params}),
        json!({"id": 2, "method": "textDocument/formatting", "params": params}),
        json!({"id": 3, "method": "textDocument/foldingRange", "params": params}),
    ];
    let languages = Languages::new(Arc::new(Brittle(Document::from_text(""))), []);
    let mut connection = Connection::with_languages(Host::with([]), languages);
    for mut message in messages {
        message["jsonrpc"] = "2.0".into();
        connection.receive(message.into());
    }
    let answers = connection.take_output().messages;
    assert!(answers.iter().any(|answer| answer["id"] == 2 && answer["error"]["code"] == -32603), "{answers:?}");
    assert!(answers.iter().any(|answer| answer["id"] == 3 && answer["result"] == json!([])), "{answers:?}");
    assert!(answers.iter().any(|answer| answer["params"]["diagnostics"][0]["message"] == "calm"), "{answers:?}");
}
