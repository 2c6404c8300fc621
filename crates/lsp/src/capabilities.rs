//! What the server can do.

use std::collections::BTreeSet;

use corelab_ide::Languages;
use tower_lsp_server::ls_types::*;

use crate::abilities::Abilities;
use crate::{actions, commands, wire};

pub fn of_server(client: &Abilities, languages: &Languages) -> ServerCapabilities {
    let characters = |all: &str| Some(all.chars().map(String::from).collect());
    let triggers: BTreeSet<_> = languages.iter().flat_map(|language| language.completion_triggers()).collect();
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        will_save: Some(true),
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
    let anything = FileOperationFilter {
        scheme: Some("file".to_owned()),
        pattern: FileOperationPattern { glob: "**/*".to_owned(), ..Default::default() },
    };
    let moves = WorkspaceFileOperationsServerCapabilities {
        did_rename: Some(FileOperationRegistrationOptions { filters: vec![anything] }),
        ..Default::default()
    };
    ServerCapabilities {
        position_encoding: Some(client.unit.kind()),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: characters(&String::from_iter(triggers)),
            ..Default::default()
        }),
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
            commands: commands::ALL.map(String::from).to_vec(),
            ..Default::default()
        }),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_range_formatting_provider: Some(OneOf::Left(true)),
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: Some(moves) }),
        ..Default::default()
    }
}
