//! The score on save, as a background job with progress and cancellation.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use corelab_ide::{Document, JobControl, Score, Scorer, check_config};
use corelab_source::{CONFIG_FILE_NAME, Diagnostic, LineIndex, wording};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tower_lsp_server::ls_types::notification::{Notification, Progress};
use tower_lsp_server::ls_types::*;

use crate::server::Server;
use crate::{actions, wire};

struct StartDebugging;

impl Notification for StartDebugging {
    type Params = Value;
    const METHOD: &'static str = "corelab/startDebugging";
}

/// One document's scores.
#[derive(Default)]
pub struct Scoring {
    running: Option<Job>,
    last: Option<Score>,
    /// Since the save before, if that was measured in the same way.
    change: Option<f64>,
}

/// Dropping it cancels the work.
struct Job {
    token: ProgressToken,
    cancelled: Arc<AtomicBool>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Scoring {
    pub fn label(&self) -> Option<String> {
        let change = self.change.map(|change| format!(" ({change:+.1})")).unwrap_or_default();
        self.last.as_ref().map(|score| format!("{:.1}{change}", score.value))
    }

    /// A title, and the launch fields that replay it.
    pub fn lost_round(&self, program: &Path) -> Option<(String, Value)> {
        let lost = self.last.as_ref()?.lost_round.as_ref()?;
        let opponent = wording::printable(&wording::clipped(&lost.opponent_name, 40));
        let fields = json!({
            "program": program.to_string_lossy(),
            "opponents": [lost.opponent.to_string_lossy()],
            "seed": lost.seed,
            "round": lost.round,
        });
        Some((format!("Debug a round lost to {opponent}"), fields))
    }

    fn record(&mut self, score: Score) {
        let comparable = self.last.as_ref().filter(|last| last.conditions == score.conditions);
        self.change = comparable.map(|last| score.value - last.value);
        (self.last, self.running) = (Some(score), None);
    }
}

impl Server {
    /// Starts to score a document that was saved, and cancels the job for its last save.
    pub fn start_scoring(&self, uri: &Uri) -> Option<()> {
        let mut state = self.state();
        let is_wanted = state.settings.scores_on_save();
        let document = state.documents.get_mut(uri)?;
        document.scoring.running = None;
        let snapshot = document.snapshot().filter(|_| is_wanted && document.config.score.on_save != Some(false))?;
        let scorer = self.scorers.iter().find(|scorer| scorer.language() == snapshot.language)?.clone();
        if snapshot.diagnostics().iter().any(Diagnostic::is_error) {
            return None;
        }
        let token = ProgressToken::String(format!("corelab-score-{}", self.client.next_request_id()));
        let cancelled = Arc::new(AtomicBool::new(false));
        document.scoring.running = Some(Job { token: token.clone(), cancelled: cancelled.clone() });
        let (server, uri, saved) = (self.clone(), uri.clone(), snapshot.analysis.document().clone());
        tokio::spawn(async move {
            let outcome = match check_config(&saved.config, &server.languages).into_iter().find(Diagnostic::is_error) {
                // Its opponents and rounds would silently give way to the defaults.
                Some(mistake) => {
                    let line = LineIndex::new(&saved.config.text).line_of(mistake.span.start) + 1;
                    Err(format!("line {line} of {CONFIG_FILE_NAME} has an error"))
                }
                None => server.score_with_progress(scorer, saved, token, cancelled.clone()).await,
            };
            match outcome {
                _ if cancelled.load(Ordering::Relaxed) => {}
                Ok(Some(score)) => server.announce(&uri, score).await,
                Ok(None) => {}
                Err(reason) => {
                    server.client.show_message(MessageType::WARNING, wire::inert(&format!("No score: {reason}"))).await;
                }
            }
        });
        Some(())
    }

    pub async fn cancel_scoring(&self, params: WorkDoneProgressCancelParams) {
        for document in self.state().documents.values_mut() {
            document.scoring.running.take_if(|job| job.token == params.token);
        }
    }

    async fn score_with_progress(
        &self,
        scorer: Arc<dyn Scorer>,
        document: Document,
        token: ProgressToken,
        cancelled: Arc<AtomicBool>,
    ) -> Result<Option<Score>, String> {
        let (sender, mut percentages) = mpsc::unbounded_channel();
        let work = tokio::task::spawn_blocking(move || {
            let progress = |done: usize, all: usize| {
                let _ = sender.send((done * 100 / all.max(1)).min(100) as u32);
            };
            scorer.score(&document, &JobControl { cancelled: &cancelled, progress: &progress })
        });
        let client = self.client.clone();
        let shows_progress = self.abilities().shows_progress;
        // Apart from the work, so that a client that never answers still gets its score.
        tokio::spawn(async move {
            if !shows_progress || client.create_work_done_progress(token.clone()).await.is_err() {
                return;
            }
            let send = |step| {
                let value = ProgressParamsValue::WorkDone(step);
                client.send_notification::<Progress>(ProgressParams { token: token.clone(), value })
            };
            let (title, cancellable, mut shown) = ("Scoring".to_owned(), Some(true), 0);
            send(WorkDoneProgress::Begin(WorkDoneProgressBegin {
                title,
                cancellable,
                percentage: Some(0),
                message: None,
            }))
            .await;
            while let Some(percentage) = percentages.recv().await {
                if percentage > shown {
                    shown = percentage;
                    let report = WorkDoneProgressReport { cancellable, percentage: Some(shown), message: None };
                    send(WorkDoneProgress::Report(report)).await;
                }
            }
            send(WorkDoneProgress::End(WorkDoneProgressEnd::default())).await;
        });
        work.await.unwrap_or_else(|_| Err("corelab failed while scoring; please report it".to_owned()))
    }

    async fn announce(&self, uri: &Uri, score: Score) {
        let basis = score.basis.clone();
        let recorded = self.state().documents.get_mut(uri).and_then(|document| {
            document.scoring.record(score);
            Some((document.scoring.label()?, document.path.as_ref().and_then(|path| document.scoring.lost_round(path))))
        });
        let Some((label, lost)) = recorded else { return };
        self.publish_status(uri).await;
        self.refresh_views();
        let message = wire::inert(&format!("Score {label} against {basis}."));
        match lost {
            Some((title, fields)) if self.abilities().has_our_commands => {
                let offer = vec![MessageActionItem { title, properties: Default::default() }];
                if let Ok(Some(_)) = self.client.show_message_request(MessageType::INFO, message, Some(offer)).await {
                    self.client.send_notification::<StartDebugging>(fields).await;
                }
            }
            Some((title, fields)) => {
                let offer = wire::inert(&format!("{message} {title}: {}", actions::helix_line(&fields)));
                self.client.show_message(MessageType::INFO, offer).await;
            }
            None => self.client.show_message(MessageType::INFO, message).await,
        }
    }
}
