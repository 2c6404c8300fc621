//! What the server tells the client unasked: diagnostics and the status bar.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use corelab_ide::check_config;
use corelab_source::{Config, Diagnostic, Span};
use serde_json::{Value, json};
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::ls_types::{self as lsp, Uri};

use crate::positions::Text;
use crate::server::Server;
use crate::wire;

/// Past this, edits that come in a burst are analysed together.
const SLOW_ANALYSIS: Duration = Duration::from_millis(50);

struct Status;

impl Notification for Status {
    type Params = Value;
    const METHOD: &'static str = "corelab/status";
}

impl Server {
    /// Sends a document's diagnostics, unless the client has them.
    pub async fn publish(&self, uri: &Uri) {
        if let Some((diagnostics, version)) = self.fresh_diagnostics(uri) {
            self.client.publish_diagnostics(uri.clone(), diagnostics, Some(version)).await;
            self.publish_status(uri).await;
        }
    }

    pub async fn publish_after_edit(&self, uri: Uri) {
        if !self.state().documents.get(&uri).is_some_and(|document| document.is_slow) {
            return self.publish(&uri).await;
        }
        let server = self.clone();
        tokio::spawn(async move {
            tokio::time::sleep(SLOW_ANALYSIS).await;
            server.publish(&uri).await;
        });
    }

    fn fresh_diagnostics(&self, uri: &Uri) -> Option<(Vec<lsp::Diagnostic>, i32)> {
        let (abilities, started) = (self.abilities(), Instant::now());
        let mut state = self.state();
        let document = state.documents.get_mut(uri).filter(|document| document.published != Some(document.version))?;
        document.published = Some(document.version);
        let found = match document.snapshot() {
            Some(snapshot) => snapshot.diagnostics().to_vec(),
            None if document.is_lost => {
                vec![Diagnostic::error("limit", Span::at(0), "this file is larger than the limit of 1 MiB")]
            }
            None => {
                let path = document.path.clone().unwrap_or_default();
                check_config(&Config::parse(&path, document.text.content()), &self.languages)
            }
        };
        document.is_slow = started.elapsed() > SLOW_ANALYSIS;
        let converted = found.iter().map(|diagnostic| wire::diagnostic(diagnostic, uri, &document.text, abilities));
        Some((converted.collect(), document.version))
    }

    pub async fn publish_status(&self, uri: &Uri) {
        if !self.abilities().has_our_commands {
            return;
        }
        let status = self.state().documents.get_mut(uri).and_then(|document| {
            let target = document.snapshot()?.analysis.target();
            Some(json!({"uri": uri, "target": target, "score": document.scoring.label()}))
        });
        if let Some(status) = status {
            self.client.send_notification::<Status>(status).await;
        }
    }

    /// Reads each open document's `corelab.toml` again, and publishes whatever that changes.
    pub async fn follow_configs(&self) {
        let changed: Vec<Uri> = {
            let mut state = self.state();
            state.documents.values_mut().filter_map(|open| open.reread_config().then(|| open.uri.clone())).collect()
        };
        for uri in &changed {
            self.publish(uri).await;
        }
        if !changed.is_empty() {
            self.refresh_views();
        }
        self.publish_config_mistakes().await;
    }

    /// For each `corelab.toml` that governs an open document and is not open itself.
    pub async fn publish_config_mistakes(&self) {
        let mut updates = Vec::new();
        {
            let mut state = self.state();
            let is_open = |config: &Config| {
                let mut open_configs = state.documents.values().filter(|open| open.language.is_none());
                open_configs.any(|open| open.path.as_ref().and_then(|path| path.canonicalize().ok()) == config.path)
            };
            let mut mistakes = HashMap::new();
            for config in state.documents.values().map(|document| &document.config).filter(|config| !is_open(config)) {
                let Some(uri) = config.path.as_ref().and_then(Uri::from_file_path) else { continue };
                mistakes.entry(uri.clone()).or_insert_with(|| {
                    let text = Text::new(&config.text, self.abilities().unit);
                    let convert = |mistake| wire::diagnostic(&mistake, &uri, &text, self.abilities());
                    check_config(config, &self.languages).into_iter().map(convert).collect::<Vec<_>>()
                });
            }
            mistakes.retain(|_, found| !found.is_empty());
            let mended = state.config_mistakes.keys().filter(|uri| !mistakes.contains_key(*uri));
            updates
                .extend(mended.filter(|uri| !state.documents.contains_key(*uri)).map(|uri| (uri.clone(), Vec::new())));
            let new = mistakes.iter().filter(|(uri, found)| state.config_mistakes.get(*uri) != Some(found));
            updates.extend(new.map(|(uri, found)| (uri.clone(), found.clone())));
            state.config_mistakes = mistakes;
        }
        for (uri, diagnostics) in updates {
            self.client.publish_diagnostics(uri, diagnostics, None).await;
        }
    }

    /// Asks the client to fetch again what it draws. No handler waits for a client's answer.
    pub fn refresh_views(&self) {
        let (client, abilities) = (self.client.clone(), self.abilities().clone());
        tokio::spawn(async move {
            if abilities.refreshes_hints {
                let _ = client.inlay_hint_refresh().await;
            }
            if abilities.refreshes_lenses {
                let _ = client.code_lens_refresh().await;
            }
            if abilities.refreshes_tokens {
                let _ = client.semantic_tokens_refresh().await;
            }
        });
    }
}
