//! A task on its way: run in this process, or written out as an order for another instance, which sends back a receipt.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use corelab_base::{Config, Document, Encoding, Files, Inputs, Noted, Overlay, Recorder};
use corelab_ide::{Services, analyze};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::Uri;

use crate::documents::Snapshot;
use crate::outbox::{broke, failed};
use crate::session::{Interest, Job, News, Session, Tell};
use crate::tasks::{Bulletin, Outcome, Subject, Task};

pub struct Errand {
    task: Task,
    services: Services,
    language: Option<&'static str>,
    document: Document,
    snapshot: Option<Arc<Snapshot>>,
    unsaved: Vec<(PathBuf, Arc<str>)>,
    /// What the task learns of the files is noted here.
    pub(crate) inputs: Inputs,
    cancelled: Arc<AtomicBool>,
    pub(crate) on_bulletin: Option<Box<dyn Fn(Bulletin) -> News + Send + Sync>>,
    on_end: Ending,
}

/// A host lets no errand wait for one of another lane.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lane {
    /// Hovers and the like wait for it.
    Urgent,
    /// The user waits for it.
    Asked,
    /// Nobody does, and it may take minutes.
    Background,
}

/// Takes `None` if the task was abandoned, or broke.
type Ending = Box<dyn FnOnce(&mut Session, Option<Outcome>) + Send + Sync>;

#[derive(Serialize, Deserialize)]
struct Order {
    task: Task,
    language: Option<String>,
    path: Option<PathBuf>,
    text: String,
    encoding: Encoding,
    unsaved: Vec<(PathBuf, String)>,
}

#[derive(Serialize, Deserialize)]
struct Receipt {
    outcome: Option<Outcome>,
    inputs: Noted,
}

#[derive(Serialize, Deserialize)]
struct Interim {
    bulletin: Bulletin,
    /// If it has a result that could grow old.
    inputs: Option<Noted>,
}

impl Session {
    /// About a document as it is now. It is cancelled when `interest` is dropped.
    pub fn errand(&mut self, uri: &Uri, task: Task, interest: &Interest) -> Option<Errand> {
        let snapshot = if task.needs_analysis() { Some(self.snapshot(uri)?) } else { None };
        let open = self.documents.get(uri).filter(|open| !open.is_lost)?;
        let inputs = if snapshot.is_some() { open.inputs.clone() } else { Inputs::default() };
        Some(Errand {
            task,
            services: self.services.clone(),
            language: open.language.as_ref().map(|language| language.id()),
            document: open.among(Arc::new(Recorder::new(self.files(), inputs.clone()))),
            snapshot,
            unsaved: self.unsaved_texts().collect(),
            inputs,
            cancelled: interest.flag(),
            on_bulletin: None,
            on_end: Box::new(|_, _| ()),
        })
    }

    pub fn start_errand(
        &mut self,
        errand: Errand,
        on_end: impl FnOnce(&mut Session, Option<Outcome>) + Send + Sync + 'static,
    ) {
        self.jobs.push(Job::Errand(Box::new(Errand { on_end: Box::new(on_end), ..errand })));
    }

    /// A request's answer. Cancelling the request ends the work.
    pub fn answer_by_errand(&mut self, uri: Option<&Uri>, task: Task) -> impl Future<Output = Result<Value>> + use<> {
        let ((sender, receiver), interest) = (oneshot::channel(), Interest::default());
        let errand = uri.and_then(|uri| Some(self.errand(uri, task, &interest)?.telling_the_score_of(uri)));
        match errand {
            None => drop(sender.send(Err(Error::invalid_params("that document is not open")))),
            Some(errand) => self.start_errand(errand, |session, outcome| {
                let _ = sender.send(match outcome {
                    Some(Outcome::Answer(answer)) => answer.map_err(failed),
                    Some(Outcome::Run(run)) => Ok(session.announce(run)),
                    _ => Err(broke()),
                });
            }),
        }
        async move {
            let _interest = interest;
            receiver.await.map_err(|_| broke())?
        }
    }
}

impl Errand {
    /// The client hears of any score that comes before the answer, unless it has cancelled the request.
    fn telling_the_score_of(self, uri: &Uri) -> Self {
        let (uri, cancelled) = (uri.clone(), self.cancelled.clone());
        let on_bulletin = move |bulletin| {
            let (uri, cancelled) = (uri.clone(), cancelled.clone());
            News::new(move |session| match bulletin {
                Bulletin::ScoreSoFar(score) if !cancelled.load(Ordering::Relaxed) => {
                    session.publish_score_so_far(uri, &score)
                }
                _ => {}
            })
        };
        Self { on_bulletin: Some(Box::new(on_bulletin)), ..self }
    }

    pub(crate) fn run(self, tell: Tell<'_>) {
        let analysis = self.snapshot.as_ref().map(|snapshot| &*snapshot.analysis);
        let subject = Subject { services: &self.services, language: self.language, document: &self.document, analysis };
        let pass_on = |bulletin| self.news_of(bulletin).into_iter().for_each(tell);
        let outcome = catch_unwind(AssertUnwindSafe(|| self.task.perform(&subject, &self.cancelled, &pass_on)));
        tell(self.end(outcome.ok().flatten()));
    }

    pub fn lane(&self) -> Lane {
        match self.task {
            Task::Study => Lane::Urgent,
            Task::Score { .. } => Lane::Background,
            Task::Repair | Task::Report { .. } | Task::Inquiry { .. } | Task::Run { .. } | Task::Hint => Lane::Asked,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// For [`fill_order`], in an instance of the same build that has the same files.
    pub fn order(&self) -> serde_json::Result<String> {
        serde_json::to_string(&Order {
            task: self.task.clone(),
            language: self.language.map(str::to_owned),
            path: self.document.path.clone(),
            text: self.document.text.to_string(),
            encoding: self.document.encoding,
            unsaved: self.unsaved.iter().map(|(path, text)| (path.clone(), text.to_string())).collect(),
        })
    }

    /// `interim` is what [`fill_order`] has told so far.
    pub fn hear(&self, interim: &str) -> Option<News> {
        let Interim { bulletin, inputs } = serde_json::from_str(interim).ok()?;
        inputs.into_iter().for_each(|inputs| self.adopt(inputs));
        self.news_of(bulletin)
    }

    /// With no receipt, the other instance was stopped, or broke.
    pub fn settle(self, receipt: Option<&str>) -> News {
        let receipt = receipt.and_then(|receipt| serde_json::from_str::<Receipt>(receipt).ok());
        let outcome = receipt.and_then(|Receipt { outcome, inputs }| {
            self.adopt(inputs);
            outcome
        });
        self.end(outcome)
    }

    /// A snapshot's inputs are also those of its analysis here. Any others are the task's alone.
    fn adopt(&self, inputs: Noted) {
        if self.snapshot.is_some() { self.inputs.add(inputs) } else { self.inputs.replace(inputs) }
    }

    fn news_of(&self, bulletin: Bulletin) -> Option<News> {
        self.on_bulletin.as_ref().map(|news| news(bulletin))
    }

    fn end(self, outcome: Option<Outcome>) -> News {
        let on_end = self.on_end;
        News::new(move |session| on_end(session, outcome))
    }
}

/// Does what [`Errand::order`] asks, and returns the receipt for [`Errand::settle`].
pub fn fill_order(
    order: &str,
    saved: Arc<dyn Files>,
    services: &Services,
    tell: &(dyn Fn(&str) + Sync),
) -> serde_json::Result<String> {
    let Order { task, language, path, text, encoding, unsaved } = serde_json::from_str(order)?;
    let mut files = Overlay::new(saved);
    unsaved.into_iter().for_each(|(identity, text)| files.insert(identity, text.into()));
    let config = path.as_deref().filter(|_| language.is_some()).map(|path| Config::nearest(&files, path));
    let (config, inputs) = (Arc::new(config.unwrap_or_default()), Inputs::default());
    let files = Arc::new(Recorder::new(Arc::new(files), inputs.clone()));
    let document = Document { path, text: text.into(), encoding, config, files };
    let analyst = language.as_deref().filter(|_| task.needs_analysis()).and_then(|id| services.languages.by_id(id));
    let analysis = analyst.map(|language| analyze(&**language, document.clone()));
    let subject =
        Subject { services, language: language.as_deref(), document: &document, analysis: analysis.as_deref() };
    let pass_on = |bulletin| {
        let inputs = matches!(bulletin, Bulletin::ScoreSoFar(_)).then(|| inputs.noted());
        serde_json::to_string(&Interim { bulletin, inputs }).iter().for_each(|interim| tell(interim));
    };
    let outcome = task.perform(&subject, &AtomicBool::new(false), &pass_on);
    serde_json::to_string(&Receipt { outcome, inputs: inputs.noted() })
}
