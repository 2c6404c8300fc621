//! The handlers. Each does its work before its first `await`, which keeps edits and requests in order.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use corelab_ide::{Languages, Scorer};
use corelab_source::{CONFIG_FILE_NAME, Edit, LineIndex, Span};
use serde::Deserialize;
use serde_json::json;
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use crate::capabilities::{self, Abilities};
use crate::documents::{OpenDocument, Snapshot, path_of};
use crate::gate::HangUp;
use crate::settings::Settings;
use crate::wire;
use crate::workspace::Search;

const POLL_INTERVAL: Duration = Duration::from_secs(1);
const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

/// Copies share their state.
#[derive(Clone)]
pub struct Server {
    pub client: Client,
    pub languages: Languages,
    pub scorers: Vec<Arc<dyn Scorer>>,
    hang_up: HangUp,
    abilities: Arc<OnceLock<Abilities>>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub struct State {
    pub documents: HashMap<Uri, OpenDocument>,
    pub settings: Settings,
    folders: Vec<PathBuf>,
    /// What the client has been told of each `corelab.toml` that it does not have open.
    pub config_mistakes: HashMap<Uri, Vec<Diagnostic>>,
}

#[derive(Deserialize)]
pub struct Oversized {
    uri: Uri,
    version: Option<i32>,
}

impl Server {
    pub fn new(client: Client, languages: Languages, scorers: Vec<Arc<dyn Scorer>>, hang_up: HangUp) -> Self {
        Self { client, languages, scorers, hang_up, abilities: Arc::default(), state: Arc::default() }
    }

    /// A panic in an analysis leaves the state whole, so a poisoned lock is still good.
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn abilities(&self) -> &Abilities {
        self.abilities.get_or_init(Abilities::default)
    }

    pub fn snapshot(&self, uri: &Uri) -> Option<Arc<Snapshot>> {
        self.state().documents.get_mut(uri)?.snapshot()
    }

    /// A document that is not open has no answers.
    fn ask<T>(
        &self,
        document: &TextDocumentIdentifier,
        question: impl FnOnce(&Snapshot) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.snapshot(&document.uri).and_then(|snapshot| question(&snapshot)))
    }

    fn ask_at<T>(
        &self,
        at: &TextDocumentPositionParams,
        question: impl FnOnce(&Snapshot, usize) -> Option<T>,
    ) -> Result<Option<T>> {
        self.ask(&at.text_document, |snapshot| question(snapshot, snapshot.text.offset(at.position)))
    }

    fn locations(
        &self,
        at: &TextDocumentPositionParams,
        definitions: bool,
        uses: bool,
    ) -> Result<Option<Vec<Location>>> {
        self.ask_at(at, |open, offset| {
            let found = open.analysis.occurrences(offset).into_iter();
            let wanted = found.filter(|found| if found.is_definition { definitions } else { uses });
            Some(wanted.map(|found| Location::new(open.uri.clone(), open.text.range(found.span))).collect())
        })
    }

    fn format(&self, document: &TextDocumentIdentifier, range: Option<Range>) -> Result<Option<Vec<TextEdit>>> {
        let formatted = self.ask(document, |open| {
            let whole_lines = range.map(|range| {
                let (lines, span) = (LineIndex::new(&open.analysis.document().text), open.text.span(range));
                // A selection of whole lines ends at the start of the next.
                let last = if range.end.character == 0 { span.end.saturating_sub(1).max(span.start) } else { span.end };
                lines.span(lines.line_of(span.start)).join(lines.span(lines.line_of(last)))
            });
            let is_wanted = |edit: &Edit| whole_lines.is_none_or(|lines: Span| lines.touches(edit.span.start));
            Some(open.analysis.format().map(|edits| wire::edits(edits.into_iter().filter(is_wanted), &open.text)))
        });
        formatted?.transpose().map_err(|reason| failed(format!("cannot format: {reason}")))
    }

    fn open(&self, item: TextDocumentItem, is_lost: bool) -> Uri {
        let mut document = OpenDocument::new(item, &self.languages, self.abilities().unit);
        document.is_lost = is_lost;
        let uri = document.uri.clone();
        self.state().documents.insert(uri.clone(), document);
        uri
    }

    pub async fn oversized(&self, Oversized { uri, version }: Oversized) {
        let language = self.state().documents.get(&uri).and_then(|open| Some(open.language.as_ref()?.id()));
        let item = TextDocumentItem::new(uri, language.unwrap_or_default().into(), version.unwrap_or(0), String::new());
        self.publish(&self.open(item, true)).await;
    }

    /// Ends the session when the client's process is gone. In a container we may never see that process.
    fn watch_client(&self, process: u32) {
        let (entry, hang_up) = (PathBuf::from(format!("/proc/{process}")), self.hang_up.clone());
        if entry.exists() {
            tokio::spawn(async move {
                while entry.exists() {
                    tokio::time::sleep(POLL_INTERVAL).await;
                }
                hang_up.now();
            });
        }
    }
}

fn failed(message: String) -> Error {
    Error { code: REQUEST_FAILED, message: wire::inert(&message).into(), data: None }
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = self.abilities.get_or_init(|| Abilities::of_client(&params));
        let mut state = self.state();
        state.settings.update(&params.initialization_options.unwrap_or_default());
        #[expect(deprecated, reason = "older clients name only a root")]
        let (folders, root) = (params.workspace_folders.unwrap_or_default(), params.root_uri);
        let root = root.filter(|_| folders.is_empty());
        state.folders = folders.iter().map(|folder| &folder.uri).chain(&root).filter_map(path_of).collect();
        if let Some(process) = params.process_id {
            self.watch_client(process);
        }
        let server_info =
            ServerInfo { name: "corelab".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
        Ok(InitializeResult {
            capabilities: capabilities::of_server(abilities),
            server_info: Some(server_info),
            ..Default::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.abilities().registers_watchers {
            let registration = Registration {
                id: "corelab-config".to_owned(),
                method: "workspace/didChangeWatchedFiles".to_owned(),
                register_options: Some(json!({"watchers": [{"globPattern": format!("**/{CONFIG_FILE_NAME}")}]})),
            };
            let client = self.client.clone();
            tokio::spawn(async move { client.register_capability(vec![registration]).await });
        }
        // Many clients watch no files, and none watches those above the workspace.
        let server = self.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(POLL_INTERVAL).await;
                let server = server.clone();
                let _ = tokio::spawn(async move { server.follow_configs().await }).await;
            }
        });
    }

    async fn shutdown(&self) -> Result<()> {
        self.state().documents.clear();
        self.state().config_mistakes.clear();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.publish(&self.open(params.text_document, false)).await;
        self.publish_config_mistakes().await;
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        if let Some(document) = self.state().documents.get_mut(&params.text_document.uri) {
            document.change(&params);
        }
        self.publish_after_edit(params.text_document.uri).await;
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        let uri = params.text_document.uri;
        if let Some(document) = self.state().documents.get_mut(&uri) {
            document.reread_config();
            document.reread_encoding();
        }
        self.start_scoring(&uri);
        self.publish(&uri).await;
        self.follow_configs().await;
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        if self.state().documents.remove(&params.text_document.uri).is_some() {
            self.client.publish_diagnostics(params.text_document.uri, Vec::new(), None).await;
            self.publish_config_mistakes().await;
        }
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.follow_configs().await;
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.state().settings.update(&params.settings);
        self.refresh_views();
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let folders = &mut self.state().folders;
        folders.retain(|kept| params.event.removed.iter().all(|folder| path_of(&folder.uri).as_ref() != Some(kept)));
        folders.extend(params.event.added.iter().filter_map(|folder| path_of(&folder.uri)));
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.ask_at(&params.text_document_position_params, |open, offset| {
            Some(wire::hover(open.analysis.hover(offset)?, &open.text, self.abilities()))
        })
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.ask_at(&params.text_document_position, |open, offset| {
            // A minus asks for the hills after `;redcode`, and is no call for a list in the middle of a sum.
            let is_minus =
                params.context.as_ref().and_then(|context| context.trigger_character.as_deref()) == Some("-");
            let mut found = open.analysis.completions(offset);
            found.retain(|completion| !is_minus || completion.kind == corelab_ide::CompletionKind::Value);
            Some(wire::completions(found, &open.text, self.abilities()).into())
        })
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        self.ask_at(&params.text_document_position_params, |open, offset| {
            Some(wire::signature(open.analysis.signature(offset)?, self.abilities()))
        })
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let found = self.locations(&params.text_document_position_params, true, false)?;
        Ok(found.filter(|found| !found.is_empty()).map(GotoDefinitionResponse::Array))
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.locations(&params.text_document_position, params.context.include_declaration, true)
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        self.ask_at(&params.text_document_position_params, |open, offset| {
            Some(
                open.analysis.occurrences(offset).into_iter().map(|found| wire::highlight(found, &open.text)).collect(),
            )
        })
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        let target = self.ask_at(&params, |open, offset| {
            Some(open.analysis.rename_target(offset).map(|span| PrepareRenameResponse::Range(open.text.range(span))))
        });
        target?.transpose().map_err(failed)
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let renamed = self.ask_at(&params.text_document_position, |open, offset| {
            Some(
                open.analysis
                    .rename(offset, &params.new_name)
                    .map(|edits| wire::workspace_edit(edits, &open.uri, &open.text)),
            )
        });
        renamed?.transpose().map_err(failed)
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.ask(&params.text_document, |open| {
            let symbols = open.analysis.symbols().into_iter();
            Some(match self.abilities().has_symbol_trees {
                true => DocumentSymbolResponse::Nested(
                    symbols.map(|symbol| wire::document_symbol(symbol, &open.text)).collect(),
                ),
                false => DocumentSymbolResponse::Flat(
                    symbols.map(|symbol| wire::located_symbol(symbol, &open.uri, &open.text)).collect(),
                ),
            })
        })
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        let search = {
            let mut state = self.state();
            let open = state.documents.values_mut().filter_map(OpenDocument::snapshot).collect();
            let (folders, languages) = (state.folders.clone(), self.languages.clone());
            Search { query: params.query, open, folders, languages, unit: self.abilities().unit }
        };
        let found = tokio::task::spawn_blocking(move || search.run()).await.map_err(|_| Error::internal_error())?;
        Ok(Some(WorkspaceSymbolResponse::Flat(found)))
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.ask(&params.text_document, |open| {
            Some(open.analysis.folds().into_iter().filter_map(|fold| wire::fold(fold, &open.text)).collect())
        })
    }

    async fn selection_range(&self, params: SelectionRangeParams) -> Result<Option<Vec<SelectionRange>>> {
        self.ask(&params.text_document, |open| {
            let round =
                |at: &Position| wire::selection(&open.analysis.selections(open.text.offset(*at)), *at, &open.text);
            Some(params.positions.iter().map(round).collect())
        })
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        self.ask(&params.text_document, |open| {
            Some(wire::semantic_tokens(open.analysis.semantic_tokens(), &open.text).into())
        })
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.ask(&params.text_document, |open| {
            let span = open.text.span(params.range);
            let tokens = open.analysis.semantic_tokens().into_iter().filter(|token| token.span.meets(span));
            Some(wire::semantic_tokens(tokens, &open.text).into())
        })
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let settings = self.state().settings.clone();
        self.ask(&params.text_document, |open| {
            let span = open.text.span(params.range);
            let hints = open.analysis.inlay_hints().into_iter();
            let shown = hints.filter(|hint| span.touches(hint.offset) && settings.shows(hint.kind));
            Some(shown.map(|hint| wire::inlay_hint(hint, &open.text)).collect())
        })
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.ask(&params.text_document, |open| Some(self.code_actions(open, &params)))
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.ask(&params.text_document, |open| Some(self.lenses(open)))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<LSPAny>> {
        self.execute(params).await.map(Some)
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.format(&params.text_document, None)
    }

    async fn range_formatting(&self, params: DocumentRangeFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.format(&params.text_document, Some(params.range))
    }
}
