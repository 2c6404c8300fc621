//! Following the client and the files, and renewing whatever a change makes old.

use std::path::Path;
use std::time::Duration;

use corelab_base::{CONFIG_FILE_NAME, Inputs};
use serde_json::{Value, json};
use tower_lsp_server::ls_types::notification::PublishDiagnostics;
use tower_lsp_server::ls_types::request::RegisterCapability;
use tower_lsp_server::ls_types::*;

use crate::abilities::Abilities;
use crate::documents::OpenDocument;
use crate::index::Folder;
use crate::publish::SLOW_ANALYSIS;
use crate::scores::Occasion;
use crate::session::Session;

const POLL_INTERVAL: Duration = Duration::from_secs(1);

impl Session {
    pub fn initialize(&mut self, params: &Value) {
        self.abilities = Abilities::of_client(params);
        self.settings.update(&params["initializationOptions"]);
        self.client_process = params["processId"].as_u64().and_then(|id| id.try_into().ok());
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        self.folders = folders.filter_map(|uri| Folder::new(uri.as_str()?)).collect();
        // Older clients name only a root.
        if self.folders.is_empty() {
            self.folders.extend(params["rootUri"].as_str().and_then(Folder::new));
        }
        self.next_poll = Some(self.now() + POLL_INTERVAL);
        tracing::info!(client = %params["clientInfo"], "initialized");
    }

    pub fn register_watchers(&mut self) {
        if self.abilities.registers_watchers {
            let registration = Registration {
                id: "corelab-config".to_owned(),
                method: "workspace/didChangeWatchedFiles".to_owned(),
                register_options: Some(json!({"watchers": [{"globPattern": format!("**/{CONFIG_FILE_NAME}")}]})),
            };
            self.outbox.request::<RegisterCapability>(RegistrationParams { registrations: vec![registration] });
        }
    }

    pub fn shut_down(&mut self) {
        self.documents.clear();
        self.config_mistakes.clear();
        self.reports.clear();
        (self.next_poll, self.was_shut_down) = (None, true);
    }

    pub fn change_folders(&mut self, event: &WorkspaceFoldersChangeEvent) {
        let folder = |folder: &WorkspaceFolder| Folder::new(folder.uri.as_str());
        self.folders.retain(|kept| event.removed.iter().filter_map(folder).all(|removed| removed != *kept));
        self.folders.extend(event.added.iter().filter_map(folder));
    }

    pub fn open(&mut self, item: TextDocumentItem, is_lost: bool) {
        let mut document = OpenDocument::new(item, &self.languages, self.abilities.unit, &*self.host.files);
        document.is_lost = is_lost;
        document.reread_config(self.files());
        let (uri, identity) = (document.uri.clone(), document.identity.clone());
        self.stop_scoring(&uri);
        self.documents.insert(uri.clone(), document);
        self.follow(identity.as_deref());
        self.recall_baselines(&uri);
        self.publish_config_mistakes();
    }

    /// The text was too large to receive.
    pub fn lose(&mut self, uri: Uri, version: i32) {
        let language = self.documents.get(&uri).and_then(|open| Some(open.language.as_ref()?.id()));
        self.open(TextDocumentItem::new(uri, language.unwrap_or_default().into(), version, String::new()), true);
    }

    pub fn edit(&mut self, params: &DidChangeTextDocumentParams) {
        let now = self.now();
        let Some(document) = self.documents.get_mut(&params.text_document.uri) else { return };
        if document.is_slow {
            document.diagnostics_due.get_or_insert(now + SLOW_ANALYSIS);
        }
        document.change(params);
        let identity = document.identity.clone();
        self.follow(identity.as_deref());
    }

    pub fn save(&mut self, uri: &Uri) {
        self.documents.get_mut(uri).into_iter().for_each(|document| document.reread_encoding(&*self.host.files));
        self.poll();
        self.score(uri, Occasion::Save);
    }

    pub fn close(&mut self, uri: Uri) {
        self.stop_scoring(&uri);
        let Some(document) = self.documents.remove(&uri) else { return };
        self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, Vec::new(), None));
        self.follow(document.identity.as_deref());
        self.publish_config_mistakes();
    }

    /// After a change to the buffer of the file with this identity.
    fn follow(&mut self, identity: Option<&Path>) {
        let Some((identity, files)) = identity.map(|identity| (identity, self.files())) else { return self.publish() };
        let differ = |inputs: &Inputs| inputs.differ_at(identity, &*files);
        self.renew(differ);
        self.outdate_answers(differ);
    }

    /// Looks for changes that the client has not told of.
    pub fn poll(&mut self) {
        self.next_poll = self.next_poll.map(|_| self.now() + POLL_INTERVAL);
        self.documents.values_mut().for_each(|document| document.look_for_file(&*self.host.files));
        let files = self.files();
        self.renew(|inputs| inputs.differ_in(&*files));
        self.publish_config_mistakes();
        self.recheck_answers();
    }

    fn renew(&mut self, differ: impl Fn(&Inputs) -> bool) {
        let (files, mut reconfigured, mut has_renewed) = (self.files(), Vec::new(), false);
        for document in self.documents.values_mut() {
            if differ(&document.config_inputs) && document.reread_config(files.clone()) {
                reconfigured.push(document.uri.clone());
            } else if differ(&document.inputs) {
                document.forget_analysis();
                has_renewed = true;
            }
        }
        reconfigured.iter().for_each(|uri| self.outdate_score(uri));
        self.publish();
        if has_renewed || !reconfigured.is_empty() {
            self.refresh_views();
        }
    }

    /// Does what has come due.
    pub fn work(&mut self) {
        if self.next_poll.is_some_and(|due| due <= self.now()) {
            self.poll();
        }
        self.publish();
        self.renew_due_scores();
    }

    /// How long [`work`](Self::work) can wait.
    pub fn time_until_work(&self) -> Option<Duration> {
        let of_documents =
            self.documents.values().flat_map(|document| [document.diagnostics_due, document.scores.due()]);
        of_documents.chain([self.next_poll]).flatten().min().map(|due| due.saturating_sub(self.now()))
    }
}
