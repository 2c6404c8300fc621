//! The state of one conversation. The modules that add to [`Session`] each do one job with it.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use corelab_base::{Files, Host, Overlay};
use corelab_ide::Services;
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Diagnostic, ProgressToken, Uri};

use crate::abilities::Abilities;
use crate::documents::{OpenDocument, Snapshot};
use crate::errands::Errand;
use crate::index::{Folder, Index};
use crate::outbox::{Outbox, broke};
use crate::settings::Settings;

pub struct Session {
    pub host: Host,
    pub services: Services,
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
    /// A job is looking at the files that the scores rest on.
    pub is_checking_scores: bool,
    /// Progress that the client has been asked to show and has not answered for, by the id of that request.
    pub offered_progress: HashMap<i64, ProgressToken>,
    pub was_shut_down: bool,
    pub outbox: Outbox,
    pub jobs: Vec<Job>,
}

/// Slow work, which a host runs wherever it likes. It touches the session only through its news.
pub enum Job {
    /// It only looks through the files.
    Chore(Box<dyn FnOnce(Tell<'_>) + Send>),
    /// It runs a program, which may take minutes.
    Errand(Box<Errand>),
}

/// What a job has to say, for [`Connection::hear`](crate::Connection::hear).
pub struct News(pub(crate) Box<dyn FnOnce(&mut Session) + Send>);

pub type Tell<'a> = &'a (dyn Fn(News) + Sync);

impl Job {
    /// Its last news comes when it is over, even after a panic.
    pub fn run(self, tell: Tell<'_>) {
        match self {
            Self::Chore(work) => {
                let _ = catch_unwind(AssertUnwindSafe(|| work(tell)));
                tell(News::new(|_| ()));
            }
            Self::Errand(errand) => errand.run(tell),
        }
    }
}

impl News {
    pub(crate) fn new(update: impl FnOnce(&mut Session) + Send + 'static) -> Self {
        Self(Box::new(update))
    }
}

impl Session {
    pub fn new(host: Host, services: Services) -> Self {
        Self {
            host,
            services,
            abilities: Abilities::default(),
            settings: Settings::default(),
            client_process: None,
            folders: Vec::new(),
            index: Index::default(),
            documents: HashMap::new(),
            config_mistakes: HashMap::new(),
            next_poll: None,
            is_checking_scores: false,
            offered_progress: HashMap::new(),
            was_shut_down: false,
            outbox: Outbox::default(),
            jobs: Vec::new(),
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
    pub fn unsaved_texts(&self) -> impl Iterator<Item = (PathBuf, Arc<str>)> {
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

    pub fn start_job(&mut self, work: impl FnOnce(Tell<'_>) + Send + 'static) {
        self.jobs.push(Job::Chore(Box::new(work)));
    }

    /// A request's answer, from a job whose flag is set if the request is cancelled.
    pub fn answer_later<T: Send + 'static, W: FnOnce(&AtomicBool) -> T + Send + 'static>(
        &mut self,
        work: W,
    ) -> impl Future<Output = Result<T>> + use<T, W> {
        let ((sender, receiver), interest) = (oneshot::channel(), Interest::default());
        let cancelled = interest.flag();
        self.start_job(move |_| drop(sender.send(work(&cancelled))));
        async move {
            let _interest = interest;
            receiver.await.map_err(|_| broke())
        }
    }
}

/// In a job's result. Dropping it cancels the job.
#[derive(Default)]
pub struct Interest(Arc<AtomicBool>);

impl Interest {
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }
}

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
