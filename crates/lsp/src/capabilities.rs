//! What the server can do, and what its client can.

use serde_json::{Value, json};
use tower_lsp_server::ls_types::*;

use crate::positions::Unit;
use crate::{actions, wire};

pub fn of_server(client: &Abilities) -> ServerCapabilities {
    let characters = |all: &str| Some(all.chars().map(String::from).collect());
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let semantic_tokens = SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: wire::TOKEN_TYPES.map(|(_, name)| name).to_vec(),
            token_modifiers: vec![SemanticTokenModifier::DEFINITION],
        },
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    let rename = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    let code_actions = CodeActionOptions { code_action_kinds: Some(actions::KINDS.to_vec()), ..Default::default() };
    let folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
    ServerCapabilities {
        position_encoding: Some(client.unit.kind()),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: characters(".;-"), ..Default::default() }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters(" ,"),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(if client.prepares_rename { OneOf::Right(rename) } else { OneOf::Left(true) }),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        selection_range_provider: Some(true.into()),
        semantic_tokens_provider: Some(semantic_tokens.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(if client.has_action_literals { code_actions.into() } else { true.into() }),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: actions::COMMANDS.map(String::from).to_vec(),
            ..Default::default()
        }),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_range_formatting_provider: Some(OneOf::Left(true)),
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), ..Default::default() }),
        ..Default::default()
    }
}

/// What the client said that it can do.
#[derive(Clone, Debug, Default)]
pub struct Abilities {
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
    pub applies_edits: bool,
    pub prepares_rename: bool,
    pub registers_watchers: bool,
    pub shows_progress: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
    pub refreshes_tokens: bool,
    /// It is our own extension, with a status bar and a command that starts the debugger.
    pub has_our_commands: bool,
}

impl Abilities {
    pub fn of_client(params: &InitializeParams) -> Self {
        let declared = json!(params.capabilities);
        let has = |path: &str| declared.pointer(path).is_some_and(|value| *value == true || value.is_object());
        let reads_markdown = |path: &str| {
            declared.pointer(path).and_then(Value::as_array).is_some_and(|formats| formats.contains(&json!("markdown")))
        };
        let encodings = params.capabilities.general.as_ref().and_then(|general| general.position_encodings.as_deref());
        Self {
            unit: Unit::negotiate(encodings.unwrap_or_default()),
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
            applies_edits: has("/workspace/applyEdit"),
            prepares_rename: has("/textDocument/rename/prepareSupport"),
            registers_watchers: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            shows_progress: has("/window/workDoneProgress"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            has_our_commands: params
                .initialization_options
                .as_ref()
                .is_some_and(|options| options["clientCommands"] == true),
        }
    }
}
