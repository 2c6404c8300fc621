//! What the server tells the client unasked: diagnostics and the status bar.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::Duration;

use corelab_api::score::Change;
use corelab_base::{CONFIG_FILE_NAME, Config, Diagnostic, Files, Recorder, Span, uri};
use corelab_ide::check_config;
use tower_lsp_server::ls_types::notification::PublishDiagnostics;
use tower_lsp_server::ls_types::request::{CodeLensRefresh, InlayHintRefreshRequest, SemanticTokensRefresh};
use tower_lsp_server::ls_types::{PublishDiagnosticsParams, Uri};

use crate::documents::OpenDocument;
use crate::extensions::Status;
use crate::positions::Text;
use crate::scores::Standing;
use crate::session::Session;
use crate::{wire, wording};

/// Past this, edits that come in a burst are analysed together.
pub const SLOW_ANALYSIS: Duration = Duration::from_millis(50);
const LENS_DELAY: Duration = Duration::from_millis(500);

impl Session {
    /// Sends the diagnostics that are due.
    pub fn publish(&mut self) {
        let now = self.now();
        for uri in self.uris_where(|document| document.diagnostics_due.is_some_and(|due| due <= now)) {
            self.publish_diagnostics(&uri);
            self.publish_status(&uri);
        }
    }

    pub fn publish_diagnostics(&mut self, uri: &Uri) {
        let (files, started) = (self.files(), self.now());
        let of_program = self.start_study(uri).map(|snapshot| self.diagnostics_of(&snapshot));
        let Some(document) = self.documents.get_mut(uri) else { return };
        let is_news = document.diagnostics_due.take().is_some();
        let found = match of_program {
            Some(found) => found,
            None if document.is_lost => {
                vec![Diagnostic::error("limit", Span::at(0), "this file is larger than the limit of 1 MiB")]
            }
            None => {
                let config = Config::parse(&document.path.clone().unwrap_or_default(), document.content.to_string());
                check_config(&config, &self.languages, &Recorder::new(files, document.inputs.clone()))
            }
        };
        let took = self.host.clock.now() - started;
        tracing::debug!(uri = uri.as_str(), document.version, ?took, "analysed");
        if is_news {
            document.is_slow = took > SLOW_ANALYSIS;
        }
        let converted =
            found.iter().map(|diagnostic| wire::diagnostic(diagnostic, uri, &document.text, &self.abilities));
        let params = PublishDiagnosticsParams::new(uri.clone(), converted.collect(), Some(document.version));
        self.outbox.notify::<PublishDiagnostics>(params);
    }

    pub fn publish_status(&mut self, uri: &Uri) {
        let Some(snapshot) = self.abilities.has_our_commands.then(|| self.snapshot(uri)).flatten() else { return };
        let OpenDocument { scores, content, .. } = &self.documents[uri];
        let standing = scores.standing(content, &snapshot.target());
        let current = standing.as_ref().and_then(Standing::current);
        self.outbox.notify::<Status>(Status {
            uri: uri.clone(),
            target: snapshot.analysis.target(),
            score: standing.as_ref().and_then(Standing::label),
            score_detail: standing.as_ref().and_then(Standing::detail),
            rank: current.and_then(wording::rank),
            rank_detail: current.and_then(wording::rank_in_full),
            is_scoring: scores.running().is_some_and(|run| !run.is_ranking),
            is_ranking: current.is_some() && scores.running().is_some_and(|run| run.is_ranking),
            has_changed: matches!(current.and_then(|score| score.change), Some(Change::Measured { .. })),
        });
    }

    /// For each `corelab.toml` that governs an open document and is not open itself.
    pub fn publish_config_mistakes(&mut self) {
        let (files, mut mistakes) = (self.files(), HashMap::new());
        let open_configs = || self.documents.values().filter(|open| open.language.is_none());
        let mut folders = HashSet::new();
        for document in self.documents.values().filter(|open| open.config.path.is_some()) {
            if !folders.insert(document.path.as_deref().and_then(Path::parent).map(Path::as_os_str)) {
                continue;
            }
            let Some(path) = &document.config.path else { continue };
            if open_configs().any(|open| open.identity == Some(files.identity(path))) {
                continue;
            }
            let Some(uri) = config_uri(document, path, &*files) else { continue };
            mistakes.entry(uri.clone()).or_insert_with(|| {
                let text = Text::new(&document.config.text, self.abilities.unit);
                let convert = |mistake| wire::diagnostic(&mistake, &uri, &text, &self.abilities);
                check_config(&document.config, &self.languages, &*files).into_iter().map(convert).collect::<Vec<_>>()
            });
        }
        mistakes.retain(|_, found| !found.is_empty());
        let mended = self
            .config_mistakes
            .keys()
            .filter(|uri| !mistakes.contains_key(*uri) && !self.documents.contains_key(*uri));
        let new = mistakes.iter().filter(|(uri, found)| self.config_mistakes.get(*uri) != Some(found));
        for (uri, found) in mended.map(|uri| (uri, Vec::new())).chain(new.map(|(uri, found)| (uri, found.clone()))) {
            self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri.clone(), found, None));
        }
        self.config_mistakes = mistakes;
    }

    /// Asks the client to fetch again what it draws.
    pub fn refresh_views(&mut self) {
        if self.abilities.refreshes_hints {
            self.outbox.request::<InlayHintRefreshRequest>(());
        }
        if self.abilities.refreshes_tokens {
            self.outbox.request::<SemanticTokensRefresh>(());
        }
        self.refresh_lenses();
    }

    pub fn refresh_lenses(&mut self) {
        if self.abilities.refreshes_lenses {
            self.outbox.request::<CodeLensRefresh>(());
            self.lenses_changed = Some(self.now());
        }
    }

    /// VS Code fetches lenses a moment after a change, and not at all if the editor loses the focus in that moment.
    pub fn repeat_lens_refresh(&mut self) {
        if self.lenses_changed.is_some_and(|then| self.now() - then > LENS_DELAY) {
            self.refresh_lenses();
            self.lenses_changed = None;
        }
    }
}

/// Made from the document's own URI where that leads to the same file, since the client may have come through a link.
fn config_uri(document: &OpenDocument, config: &Path, files: &dyn Files) -> Option<Uri> {
    let (identity, mut folders) = (files.identity(config), document.path.as_deref()?.ancestors().skip(1));
    let levels_up = folders.position(|folder| files.identity(&folder.join(CONFIG_FILE_NAME)) == identity);
    let folder = levels_up.and_then(|levels| document.uri.as_str().rsplitn(levels + 2, '/').last());
    folder.map_or_else(|| uri::from_path(config), |folder| format!("{folder}/{CONFIG_FILE_NAME}")).parse().ok()
}
