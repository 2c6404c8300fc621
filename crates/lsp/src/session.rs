//! The state of one conversation. The modules that add to [`Session`] each do one job with it.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use corelab_base::{Files, Host, Overlay, Watched, Watchlist};
use corelab_ide::Languages;
use tokio::sync::oneshot;
use tower_lsp_server::ls_types::{Diagnostic, ProgressToken, Uri};

use crate::abilities::Abilities;
use crate::documents::OpenDocument;
use crate::found::{AskedEdit, KeptAdvice};
use crate::index::{Folder, Index};
use crate::outbox::Outbox;
use crate::settings::Settings;
use crate::snapshot::Snapshot;
use crate::tasks::{Output, Subject, Task, TaskId, Work};

pub struct Session {
    pub host: Host,
    pub languages: Languages,
    pub abilities: Abilities,
    pub settings: Settings,
    pub client_process: Option<u32>,
    pub folders: Vec<Folder>,
    pub index: Index,
    pub documents: HashMap<Uri, OpenDocument>,
    /// What the client has been told of each `corelab.toml` that it does not have open.
    pub config_mistakes: HashMap<Uri, Vec<Diagnostic>>,
    /// When to look at the files again. Many clients watch none, and none watches those above the workspace.
    pub next_poll: Option<Duration>,
    /// How long the last look at the files of the scores and reports took.
    pub recheck_took: Duration,
    /// What the documents' configurations rest on.
    pub config_files: Watchlist,
    /// What the scores and reports rest on, which may be thousands of files.
    pub answer_files: Watchlist,
    /// The latest last.
    pub reports: Vec<FollowedReport>,
    /// Progress that the client has been asked to show and has not answered for, by the id of that request.
    pub offered_progress: HashMap<i64, ProgressToken>,
    /// By the id of the request.
    pub asked_edits: HashMap<i64, AskedEdit>,
    /// What searches had found for documents that were then closed, with their last texts. The latest is last.
    pub closed_advice: Vec<(Uri, Arc<str>, KeptAdvice)>,
    /// The lenses changed at this time, and the client has not asked for any since.
    pub lenses_changed: Option<Duration>,
    pub has_warned_of_history: bool,
    pub was_shut_down: bool,
    pub outbox: Outbox,
    /// Those that the host has yet to take.
    pub new_tasks: Vec<Task>,
    pub running: BTreeMap<TaskId, RunningTask>,
    last_task: TaskId,
}

pub struct RunningTask {
    pub purpose: Purpose,
    pub cancelled: Arc<AtomicBool>,
}

/// Who waits for a task.
pub enum Purpose {
    Study(Arc<Snapshot>),
    Repairs(Arc<Snapshot>),
    Score(Uri),
    Advice(Uri),
    /// A request's handler.
    Reply(oneshot::Sender<Output>),
    Recheck,
}

/// What a report that the client shows, or waits for, rests on.
pub struct FollowedReport {
    pub uri: Uri,
    /// The client's own number for it.
    pub id: Option<u32>,
    pub task: TaskId,
    pub text: Arc<str>,
    pub target: String,
    pub baseline: Option<String>,
    pub inputs: Watched,
}

impl Session {
    pub fn new(host: Host, languages: Languages) -> Self {
        Self {
            host,
            languages,
            abilities: Abilities::default(),
            settings: Settings::default(),
            client_process: None,
            folders: Vec::new(),
            index: Index::default(),
            documents: HashMap::new(),
            config_mistakes: HashMap::new(),
            next_poll: None,
            recheck_took: Duration::ZERO,
            config_files: Watchlist::default(),
            answer_files: Watchlist::default(),
            reports: Vec::new(),
            lenses_changed: None,
            has_warned_of_history: false,
            offered_progress: HashMap::new(),
            asked_edits: HashMap::new(),
            closed_advice: Vec::new(),
            was_shut_down: false,
            outbox: Outbox::default(),
            new_tasks: Vec::new(),
            running: BTreeMap::new(),
            last_task: 0,
        }
    }

    pub fn now(&self) -> Duration {
        self.host.clock.now()
    }

    /// The open documents as they are now, over the host's files.
    pub fn files(&self) -> Arc<dyn Files> {
        let mut overlay = Overlay::new(self.host.files.clone());
        self.unsaved_texts().for_each(|(identity, text)| overlay.insert(identity, text));
        Arc::new(overlay)
    }

    /// By identity.
    fn unsaved_texts(&self) -> impl Iterator<Item = (PathBuf, Arc<str>)> {
        let held = self.documents.values().filter(|document| document.stands_for_its_file());
        held.filter_map(|document| Some((document.identity.clone()?, document.content.clone())))
    }

    pub fn snapshot(&mut self, uri: &Uri) -> Option<Arc<Snapshot>> {
        let files = self.files();
        self.documents.get_mut(uri)?.snapshot(files)
    }

    pub fn uris_where(&self, test: impl Fn(&OpenDocument) -> bool) -> Vec<Uri> {
        self.documents.values().filter(|document| test(document)).map(|document| document.uri.clone()).collect()
    }

    /// About a document as it is now, if `uri` names one. It is cancelled once its purpose is gone.
    pub fn start_task(&mut self, uri: Option<&Uri>, work: Work, purpose: Purpose) -> TaskId {
        let subject = uri.and_then(|uri| self.documents.get(uri)).filter(|open| !open.is_lost).and_then(|open| {
            let (language, path) = (open.language.as_ref()?.id().to_owned(), open.path.clone());
            Some(Subject { language, path, text: open.content.clone(), encoding: open.encoding })
        });
        self.last_task += 1;
        let (id, cancelled, unsaved) = (self.last_task, Arc::<AtomicBool>::default(), self.unsaved_texts().collect());
        let snapshot = if let Purpose::Study(of) | Purpose::Repairs(of) = &purpose { Some(of.clone()) } else { None };
        self.new_tasks.push(Task { id, work, subject, unsaved, snapshot, cancelled: cancelled.clone() });
        self.running.insert(id, RunningTask { purpose, cancelled });
        id
    }

    /// For a request. Cancelling that drops the receiver, which ends the work.
    pub fn await_task(&mut self, uri: Option<&Uri>, work: Work) -> (TaskId, oneshot::Receiver<Output>) {
        let (sender, receiver) = oneshot::channel();
        (self.start_task(uri, work, Purpose::Reply(sender)), receiver)
    }
}
