//! Slow work, as data. A host runs a [`Task`] wherever it likes, and hands its [`TaskEvent`]s back to the connection. One
//! with no threads sends both as JSON between instances of itself.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use corelab_api::improve::{Improve, Improvement, MeasureLines, Worth};
use corelab_api::score::{MakeReport, MakeScore, Score};
use corelab_api::{Context, Error, Kind, Mistake, Operation, Program, requests};
use corelab_base::{Config, Document, Encoding, Files, Host, Inputs, JobControl, Overlay, Recorder, Watched};
use corelab_ide::{Extent, Repair, RunReport, Study};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp_server::ls_types::SymbolInformation;

use crate::index::Search;
use crate::snapshot::Snapshot;

pub type TaskId = u32;

#[derive(Serialize, Deserialize)]
pub struct Task {
    pub id: TaskId,
    pub(crate) work: Work,
    pub(crate) subject: Option<Subject>,
    /// By identity.
    pub(crate) unsaved: Vec<(PathBuf, Arc<str>)>,
    /// In this process, it saves a study from analysing the text again.
    #[serde(skip)]
    pub(crate) snapshot: Option<Arc<Snapshot>>,
    #[serde(skip)]
    pub(crate) cancelled: Arc<AtomicBool>,
}

#[derive(Serialize, Deserialize)]
pub enum Work {
    Study,
    Repairs,
    Score(MakeScore),
    Report(MakeReport),
    Improve(Improve),
    Worth(MeasureLines),
    Run {
        task: Option<usize>,
    },
    Hint,
    /// One of [`requests`].
    Request {
        method: String,
        params: Value,
    },
    #[serde(skip)]
    Search(Search),
    #[serde(skip)]
    Recheck(Watched),
}

/// The document that a task is about, as it was when the task began.
#[derive(Serialize, Deserialize)]
pub struct Subject {
    pub language: String,
    pub path: Option<PathBuf>,
    pub text: Arc<str>,
    pub encoding: Encoding,
}

/// A host lets no task wait for one of another priority.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Priority {
    /// It only looks through the files, and cannot be sent to another instance.
    Local,
    /// Hovers and the like wait for it.
    Urgent,
    /// The user waits for it.
    Asked,
    /// Nobody does, and it may take minutes.
    Background,
    /// The user has asked for it, and it keeps every core busy for many seconds.
    Search,
}

/// The inputs are what the task has learnt of the files so far.
#[derive(Serialize, Deserialize)]
pub enum TaskEvent {
    Percentage(u32),
    /// A few words on what a search is doing.
    News(String),
    /// A rough score, or one whose rank or report is still being made.
    ScoreSoFar(Box<Score>, Inputs),
    Finished(Output, Inputs),
}

#[derive(Serialize, Deserialize)]
pub enum Output {
    Study(Study),
    Repairs(Vec<Repair>),
    /// `None` if there is nothing to rate.
    Score(Option<Box<Score>>),
    Ran(Result<RunReport, String>),
    Improvement(Box<Improvement>),
    Worth(Worth),
    Reply(Value),
    /// With the mistake, if it is one in the task's own document.
    Refused(String, Option<Mistake>),
    #[serde(skip)]
    Symbols(Vec<SymbolInformation>),
    Rechecked {
        has_found_changes: bool,
        took: Duration,
    },
    /// It panicked, or was stopped.
    Broken,
}

impl TaskEvent {
    /// For a task whose thread or instance was lost.
    pub fn broken() -> Self {
        Self::Finished(Output::Broken, Inputs::default())
    }
}

impl Task {
    pub fn priority(&self) -> Priority {
        match self.work {
            Work::Search(_) | Work::Recheck(_) => Priority::Local,
            Work::Study => Priority::Urgent,
            Work::Score(_) => Priority::Background,
            Work::Improve(_) | Work::Worth(_) => Priority::Search,
            Work::Repairs | Work::Report(_) | Work::Run { .. } | Work::Hint | Work::Request { .. } => Priority::Asked,
        }
    }

    /// It returns the last event, even after a panic, and sends the earlier ones.
    pub fn run(self, host: &Host, send: &(dyn Fn(TaskEvent) + Sync)) -> TaskEvent {
        let mut files = Overlay::new(host.files.clone());
        self.unsaved.into_iter().for_each(|(identity, text)| files.insert(identity, text));
        let (files, inputs) = (Arc::new(files), Inputs::default());
        let progress =
            |done, all: usize| send(TaskEvent::Percentage((done as u64 * 100 / all.max(1) as u64).min(100) as u32));
        let run = || {
            let recorded = Arc::new(Recorder::new(files.clone(), inputs.clone()));
            let subject = self.subject.filter(|_| self.snapshot.is_none());
            let program = subject.and_then(|subject| subject.program(&*files, recorded.clone()));
            let context = Context {
                host: Host { files: recorded, ..host.clone() },
                program: program.as_ref(),
                control: JobControl { cancelled: &self.cancelled, progress: &progress },
                on_score: &|score| send(TaskEvent::ScoreSoFar(score.clone().into(), inputs.clone())),
                on_news: &|news| send(TaskEvent::News(news.to_owned())),
            };
            self.work
                .run(&context, self.snapshot.as_deref(), &*files)
                .unwrap_or_else(|error| refusal(error, program.as_ref()))
        };
        TaskEvent::Finished(catch_unwind(AssertUnwindSafe(run)).unwrap_or(Output::Broken), inputs)
    }
}

impl Subject {
    /// Its `corelab.toml` is read unrecorded, since the session follows that by itself.
    fn program(self, unrecorded: &dyn Files, files: Arc<dyn Files>) -> Option<Program> {
        let Self { language, path, text, encoding } = self;
        let config = Arc::new(path.as_deref().map(|path| Config::nearest(unrecorded, path)).unwrap_or_default());
        Some(Program::new(
            Document { path, text, encoding, config, files },
            Kind::named(&language).ok()?,
            &Default::default(),
        ))
    }
}

impl Work {
    fn run(self, context: &Context<'_>, snapshot: Option<&Snapshot>, unrecorded: &dyn Files) -> Result<Output, Error> {
        let (cancelled, fresh) = (context.control.cancelled, OnceCell::new());
        let analysis = || match snapshot {
            Some(snapshot) => Ok(&*snapshot.analysis),
            None => context.program().map(|program| &**fresh.get_or_init(|| program.analyze())),
        };
        Ok(match self {
            Self::Study => Output::Study(analysis()?.study(Extent::Everything, cancelled).unwrap_or_default()),
            Self::Repairs => Output::Repairs(analysis()?.repairs(cancelled)),
            Self::Score(request) => Output::Score(request.run(context)?.map(Box::new)),
            Self::Report(request) => Output::Reply(json!(request.run(context)?)),
            Self::Improve(request) => Output::Improvement(request.run(context)?.into()),
            Self::Worth(request) => Output::Worth(request.run(context)?),
            Self::Run { task } => Output::Ran(analysis()?.run(task)),
            Self::Hint => Output::Ran(analysis()?.hint()),
            Self::Request { method, params } => Output::Reply(requests::answer(&method, &params, context)?),
            Self::Search(search) => Output::Symbols(search.run(|| cancelled.load(Ordering::Relaxed))),
            Self::Recheck(all) => {
                let (clock, started) = (&context.host.clock, context.host.clock.now());
                Output::Rechecked { has_found_changes: all.recheck(unrecorded), took: clock.now() - started }
            }
        })
    }
}

fn refusal(error: Error, program: Option<&Program>) -> Output {
    let mistake = match &error {
        Error::Faulty(faulty) if program.is_some_and(|program| program.file.path == faulty.path) => {
            Some(Mistake::new(&faulty.errors[0], &faulty.text))
        }
        _ => None,
    };
    Output::Refused(error.shown_beside(program.map_or("".as_ref(), |program| &program.file.path)), mistake)
}
