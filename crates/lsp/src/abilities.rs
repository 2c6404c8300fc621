use serde_json::{Value, json};

use crate::clients::Editor;
use crate::positions::Unit;

/// What the client said that it can do.
#[derive(Clone, Debug, Default)]
pub struct Abilities {
    pub editor: Editor,
    pub unit: Unit,
    pub hovers_markdown: bool,
    pub completes_markdown: bool,
    pub signs_markdown: bool,
    pub has_snippets: bool,
    pub has_related_information: bool,
    pub has_diagnostic_tags: bool,
    pub has_symbol_trees: bool,
    pub has_label_offsets: bool,
    pub has_action_literals: bool,
    pub prepares_rename: bool,
    /// It takes edits that name the version of the text which they are for.
    pub checks_versions: bool,
    /// It says whether a save is by hand.
    pub explains_saves: bool,
    pub registers_watchers: bool,
    pub shows_progress: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
    pub refreshes_tokens: bool,
    /// It is our own extension, with a status bar and a command that starts the debugger.
    pub has_our_commands: bool,
    /// A link in a hover can open its glossary.
    pub follows_term_links: bool,
}

impl Abilities {
    /// From the parameters of `initialize`. What is unknown or malformed counts as missing.
    pub fn of_client(params: &Value) -> Self {
        let declared = &params["capabilities"];
        let has = |path: &str| declared.pointer(path).is_some_and(|value| *value == true || value.is_object());
        let reads_markdown = |path: &str| {
            declared.pointer(path).and_then(Value::as_array).is_some_and(|formats| formats.contains(&json!("markdown")))
        };
        let encodings = declared["general"]["positionEncodings"].as_array().into_iter().flatten();
        Self {
            editor: Editor::named(params["clientInfo"]["name"].as_str().unwrap_or_default()),
            unit: Unit::negotiate(encodings.filter_map(Value::as_str)),
            hovers_markdown: reads_markdown("/textDocument/hover/contentFormat") || !has("/textDocument/hover"),
            completes_markdown: reads_markdown("/textDocument/completion/completionItem/documentationFormat"),
            signs_markdown: reads_markdown("/textDocument/signatureHelp/signatureInformation/documentationFormat"),
            has_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            has_related_information: has("/textDocument/publishDiagnostics/relatedInformation"),
            has_diagnostic_tags: has("/textDocument/publishDiagnostics/tagSupport"),
            has_symbol_trees: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            has_label_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            has_action_literals: has("/textDocument/codeAction/codeActionLiteralSupport"),
            prepares_rename: has("/textDocument/rename/prepareSupport"),
            checks_versions: has("/workspace/workspaceEdit/documentChanges"),
            explains_saves: has("/textDocument/synchronization/willSave"),
            registers_watchers: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            shows_progress: has("/window/workDoneProgress"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            has_our_commands: params["initializationOptions"]["clientCommands"] == true,
            follows_term_links: params["initializationOptions"]["termLinks"] == true,
        }
    }
}
