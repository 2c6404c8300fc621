//! The handlers, as a thin shell round the session. Each does its work before its first `await`, which keeps edits
//! and requests in order.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use corelab_base::uri;
use tower_lsp_server::LanguageServer;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::abilities::Abilities;
use crate::commands::Answer;
use crate::outbox::{broke, failed};
use crate::session::Session;
use crate::snapshot::Snapshot;
use crate::tasks::Output;
use crate::{capabilities, wire};

/// Copies share their session.
#[derive(Clone)]
pub struct Shell(Arc<Mutex<Session>>);

impl Shell {
    pub fn new(session: Session) -> Self {
        Self(Arc::new(Mutex::new(session)))
    }

    /// A panic in an analysis leaves the session whole, so a poisoned lock is still good.
    pub fn session(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn abilities(&self) -> Abilities {
        self.session().abilities.clone()
    }

    /// A document that is not open has no answers.
    fn ask<T>(
        &self,
        document: &TextDocumentIdentifier,
        question: impl FnOnce(&Snapshot) -> Option<T>,
    ) -> Result<Option<T>> {
        let snapshot = self.session().snapshot(&document.uri);
        Ok(snapshot.and_then(|snapshot| question(&snapshot)))
    }

    /// For questions whose answers need the run. It takes milliseconds, and an edit ends it.
    async fn ask_after_study<T>(
        &self,
        document: &TextDocumentIdentifier,
        question: impl FnOnce(&Snapshot) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(snapshot) = self.session().start_study(&document.uri) else { return Ok(None) };
        snapshot.study.wait().await;
        Ok(question(&snapshot))
    }

    fn ask_at<T>(
        &self,
        at: &TextDocumentPositionParams,
        question: impl FnOnce(&Snapshot, usize) -> Option<T>,
    ) -> Result<Option<T>> {
        self.ask(&at.text_document, |snapshot| question(snapshot, snapshot.text.offset(at.position)))
    }

    /// The future borrows nothing, as the library asks of a handler that is a closure.
    pub fn request(&self, method: &str, params: LSPAny) -> impl Future<Output = Result<LSPAny>> + use<> {
        let (shell, answer) = (self.clone(), self.session().request(method, params));
        async move { shell.reply(answer?).await }
    }

    async fn reply(&self, answer: Answer) -> Result<LSPAny> {
        match answer {
            Answer::Now(reply) => Ok(reply),
            Answer::Later(task) => task.await.map_or_else(|_| Err(broke()), |output| self.session().reply(output)),
        }
    }

    pub async fn cancel_progress(&self, params: WorkDoneProgressCancelParams) {
        self.session().cancel_scoring(&params.token);
        self.session().cancel_search(&params.token);
    }
}

impl LanguageServer for Shell {
    /// The client's own parameters come as the options; see [`relax`](crate::leniency::relax).
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let mut session = self.session();
        session.initialize(&params.initialization_options.unwrap_or_default());
        Ok(InitializeResult {
            capabilities: capabilities::of_server(&session.abilities, &session.languages),
            server_info: Some(ServerInfo {
                name: "corelab".to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
            }),
            ..Default::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.session().register_watchers();
    }

    async fn shutdown(&self) -> Result<()> {
        self.session().shut_down();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.session().open(params.text_document, false);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.session().edit(&params);
    }

    async fn will_save(&self, params: WillSaveTextDocumentParams) {
        self.session().expect_save(&params.text_document.uri, params.reason);
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.session().save(&params.text_document.uri);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.session().close(params.text_document.uri);
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.session().poll();
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        let mut session = self.session();
        session.settings.update(&params.settings);
        session.refresh_views();
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.session().change_folders(&params.event);
    }

    async fn did_rename_files(&self, params: RenameFilesParams) {
        for (old, new) in
            params.files.iter().filter_map(|file| uri::to_path(&file.old_uri).zip(uri::to_path(&file.new_uri)))
        {
            self.session().move_histories(&old, &new);
        }
    }

    /// The server does not ask for these, since an editor can undo a deletion. A page that cannot sends them.
    async fn did_delete_files(&self, params: DeleteFilesParams) {
        let mut session = self.session();
        for path in params.files.iter().filter_map(|file| uri::to_path(&file.uri)) {
            let identity = session.host.files.identity(&path);
            session.erase_history(&identity);
        }
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        let hover = |open: &Snapshot| {
            let offset = open.text.offset(position);
            let advice = self.session().advice_hover(open, offset);
            let client = self.abilities();
            Some(wire::hover(open.hover(offset, advice, client.follows_term_links)?, &open.text, &client))
        };
        self.ask_after_study(&text_document, hover).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.ask_at(&params.text_document_position, |open, offset| {
            let found = open.completions(offset, params.context.as_ref());
            Some(wire::completions(found, &open.text, &self.abilities()).into())
        })
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        self.ask_at(&params.text_document_position_params, |open, offset| {
            Some(wire::signature(open.analysis.signature(offset)?, &self.abilities()))
        })
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let found = self
            .ask_at(&params.text_document_position_params, |open, offset| Some(open.locations(offset, true, false)))?;
        Ok(found.filter(|found| !found.is_empty()).map(GotoDefinitionResponse::Array))
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.ask_at(&params.text_document_position, |open, offset| {
            Some(open.locations(offset, params.context.include_declaration, true))
        })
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
                    symbols
                        .map(|symbol| {
                            wire::located_symbol(
                                symbol.name,
                                wire::symbol_kind(symbol.kind),
                                open.uri.clone(),
                                open.text.range(symbol.name_span),
                            )
                        })
                        .collect(),
                ),
            })
        })
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        let found = self.session().search(params.query);
        let Ok(Output::Symbols(symbols)) = found.await else { return Err(broke()) };
        Ok(Some(WorkspaceSymbolResponse::Flat(symbols)))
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
        let settings = self.session().settings.clone();
        self.ask_after_study(&params.text_document, |open| {
            let span = open.text.span(params.range);
            let hints = self.session().hints_of(open).into_iter();
            let shown = hints.filter(|hint| span.touches(hint.offset) && settings.shows(hint.kind));
            Some(shown.map(|hint| wire::inlay_hint(hint, &open.text)).collect())
        })
        .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let Some(snapshot) = self.session().start_study(&params.text_document.uri) else { return Ok(None) };
        let span = snapshot.text.span(params.range);
        // Only a place that may get a repair waits for the search.
        if snapshot.study.wait().await.diagnostics.iter().any(|diagnostic| diagnostic.span.meets(span)) {
            snapshot.repairs.wait().await;
        }
        Ok(Some(self.session().code_actions(&snapshot, &params)))
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.session().lenses_changed = None;
        self.ask_after_study(&params.text_document, |open| Some(self.session().lenses(open))).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<LSPAny>> {
        let answer = self.session().execute(&params)?;
        self.reply(answer).await.map(Some)
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.ask(&params.text_document, |open| Some(open.format(None)))?.transpose()
    }

    async fn range_formatting(&self, params: DocumentRangeFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.ask(&params.text_document, |open| Some(open.format(Some(params.range))))?.transpose()
    }
}
