//! The slow things that can be asked about a document. Both a task and its outcome are data, so a host with no threads
//! can have one done by another instance of itself.

use std::sync::atomic::AtomicBool;

use corelab_base::{CONFIG_FILE_NAME, Document, JobControl};
use corelab_ide::{Analysis, Extent, Repair, RunReport, Score, Scorer, Services, Study, ensure_sound};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Serialize, Deserialize)]
pub enum Task {
    Study,
    Repair,
    Score { baseline: Option<String> },
    Report { baseline: Option<String> },
    Inquiry { method: String, params: Value },
    Run { task: Option<usize> },
    Hint,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Study(Study),
    Repairs(Vec<Repair>),
    /// `None` if there is nothing to rate.
    Score(Box<Option<Result<Score, String>>>),
    Answer(Result<Value, String>),
    Run(Result<RunReport, String>),
}

/// What a task says before it is over.
#[derive(Serialize, Deserialize)]
pub enum Bulletin {
    Percentage(u32),
    /// A rough score, or one whose rank or report is still being made.
    ScoreSoFar(Box<Score>),
}

/// What a task is about.
pub struct Subject<'a> {
    pub services: &'a Services,
    /// `None` for a `corelab.toml`.
    pub language: Option<&'a str>,
    pub document: &'a Document,
    /// For the tasks that [need one](Task::needs_analysis).
    pub analysis: Option<&'a dyn Analysis>,
}

impl Task {
    pub fn needs_analysis(&self) -> bool {
        matches!(self, Self::Study | Self::Repair | Self::Run { .. } | Self::Hint)
    }

    /// `None` for a study that was cancelled, or a task that does not suit the subject.
    pub fn perform(
        &self,
        subject: &Subject<'_>,
        cancelled: &AtomicBool,
        tell: &(dyn Fn(Bulletin) + Sync),
    ) -> Option<Outcome> {
        let progress =
            |done, all: usize| tell(Bulletin::Percentage((done as u64 * 100 / all.max(1) as u64).min(100) as u32));
        let meanwhile = |score: &Score| tell(Bulletin::ScoreSoFar(score.clone().into()));
        let control = &JobControl { cancelled, progress: &progress };
        let Subject { services, document, analysis, .. } = *subject;
        let soundness = || ensure_sound(&document.config, &services.languages, &*document.files);
        Some(match self {
            Self::Study => Outcome::Study(analysis?.study(Extent::Everything, cancelled)?),
            Self::Repair => Outcome::Repairs(analysis?.repairs(cancelled)),
            Self::Score { baseline } => Outcome::Score(Box::new(match soundness() {
                Ok(()) => subject.scorer()?.score(document, baseline.as_deref(), control, &meanwhile).transpose(),
                Err(faulty) => Some(Err(format!("{CONFIG_FILE_NAME}, {}", faulty.first_error()))),
            })),
            Self::Report { baseline } => Outcome::Answer(match soundness() {
                Ok(()) => subject.scorer()?.report(document, baseline.as_deref(), control, &meanwhile),
                Err(faulty) => Err(faulty.into()),
            }),
            Self::Inquiry { method, params } => {
                let inquiry = services.inquiries.iter().find(|inquiry| inquiry.method == method)?;
                Outcome::Answer((inquiry.answer)(document, params, control))
            }
            Self::Run { task } => Outcome::Run(analysis?.run(*task)),
            Self::Hint => Outcome::Run(analysis?.hint()),
        })
    }
}

impl Subject<'_> {
    fn scorer(&self) -> Option<&dyn Scorer> {
        self.services.scorers.iter().find(|scorer| Some(scorer.language()) == self.language).map(|scorer| &**scorer)
    }
}
