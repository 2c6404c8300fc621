//! Following the client and the files, and renewing whatever a change makes old.

use std::path::Path;
use std::time::Duration;

use corelab_api::history::Intent;
use corelab_base::{CONFIG_FILE_NAME, Inputs};
use serde_json::{Value, json};
use tower_lsp_server::ls_types::notification::PublishDiagnostics;
use tower_lsp_server::ls_types::request::RegisterCapability;
use tower_lsp_server::ls_types::*;

use crate::abilities::Abilities;
use crate::documents::OpenDocument;
use crate::history_file;
use crate::index::Folder;
use crate::publish::SLOW_ANALYSIS;
use crate::scores::Occasion;
use crate::session::Session;

const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// Where the files are so many or so slow that a look each second would cost more, looks take this share of the time.
const POLL_SHARE: u32 = 80;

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
        history_file::take_over_baselines(&*self.host.files);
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
        document.reread_config(self.files(), &mut self.config_files);
        let (uri, identity) = (document.uri.clone(), document.identity.clone());
        self.stop_scoring(&uri);
        self.documents.insert(uri.clone(), document);
        self.follow(identity.as_deref());
        self.recall_history(&uri);
        self.recall_advice(&uri);
        self.publish_config_mistakes();
        let OpenDocument { version, path, content, .. } = &self.documents[&uri];
        let is_saved = |path: &Path| self.host.files.read_regular(path).is_ok_and(|file| file.text == **content);
        if self.abilities.editor.may_have_dropped_a_save(*version) && path.as_deref().is_some_and(is_saved) {
            self.save(&uri);
        }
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
        if document.scores.last.is_some() {
            self.lenses_changed = Some(now);
        }
        let identity = document.identity.clone();
        self.follow(identity.as_deref());
    }

    pub fn expect_save(&mut self, uri: &Uri, reason: TextDocumentSaveReason) {
        let intent = if reason == TextDocumentSaveReason::MANUAL { Intent::Meant } else { Intent::Draft };
        self.documents.get_mut(uri).into_iter().for_each(|document| document.past.next_save = Some(intent));
    }

    pub fn save(&mut self, uri: &Uri) {
        let Some(document) = self.documents.get_mut(uri) else { return self.poll() };
        document.reread_encoding(&*self.host.files);
        // Our extension also tells of saves that the server has missed, and cannot say who made those.
        let unexplained = if self.abilities.has_our_commands && self.abilities.explains_saves {
            Intent::Draft
        } else {
            Intent::Saved
        };
        let intent = document.past.next_save.take().unwrap_or(unexplained);
        self.poll();
        self.note_version(uri, intent);
        self.score(uri, Occasion::Save);
    }

    pub fn close(&mut self, uri: Uri) {
        self.stop_scoring(&uri);
        self.put_advice_away(&uri);
        let Some(document) = self.documents.remove(&uri) else { return };
        self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, Vec::new(), None));
        self.follow(document.identity.as_deref());
        self.publish_config_mistakes();
    }

    /// After a change to the buffer of the file with this identity.
    fn follow(&mut self, identity: Option<&Path>) {
        let Some((identity, files)) = identity.map(|identity| (identity, self.files())) else { return self.publish() };
        self.config_files.about(identity).recheck(&*files);
        self.renew(|inputs| inputs.differ_at(identity, &*files));
        if self.answer_files.about(identity).recheck(&*files) {
            self.outdate_answers();
        }
    }

    /// Looks for changes that the client has not told of.
    pub fn poll(&mut self) {
        let started = self.now();
        self.documents.values_mut().for_each(|document| document.look_for_file(&*self.host.files));
        let files = self.files();
        self.config_files.all().recheck(&*files);
        let took = self.now() - started + self.recheck_took;
        self.next_poll = self.next_poll.map(|_| started + (took * POLL_SHARE).clamp(POLL_INTERVAL, 10 * POLL_INTERVAL));
        self.renew(|inputs| inputs.differ_in(&*files));
        self.publish_config_mistakes();
        self.follow_other_windows();
        self.recheck_answers();
    }

    fn renew(&mut self, differ: impl Fn(&Inputs) -> bool) {
        let (files, mut reconfigured, mut has_renewed) = (self.files(), Vec::new(), false);
        for document in self.documents.values_mut() {
            if document.config_inputs.have_changed() && document.reread_config(files.clone(), &mut self.config_files) {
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
            self.keep_rested_drafts();
            self.repeat_lens_refresh();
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
