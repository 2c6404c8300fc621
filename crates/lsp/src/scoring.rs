//! Making a score, as a job with progress and cancellation.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use corelab_ide::{Score, Scorer};
use tower_lsp_server::ls_types::request::WorkDoneProgressCreate;
use tower_lsp_server::ls_types::*;

use crate::baselines;
use crate::scores::{Attempt, Running, Standing, is_worth_keeping, number};
use crate::session::{Interest, News, Session};
use crate::tasks::{Bulletin, Outcome, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// The user has done something, and expects to hear.
    Save,
    /// The score is only being kept true.
    Renewal,
}

impl Session {
    /// The text that a document is opened with is its baseline, unless an earlier one was kept. Then the user was
    /// following its score, and gets it back.
    pub fn recall_baselines(&mut self, uri: &Uri) -> Option<()> {
        let snapshot = self.snapshot(uri).filter(|snapshot| self.scorer(snapshot.language.id()).is_some())?;
        let document = self.documents.get_mut(uri)?;
        let kept = document.identity.as_deref().and_then(|identity| baselines::load(identity, &*self.host.files));
        // An empty file is a new one, whatever was at its path before.
        let kept = kept.filter(|_| !document.content.trim().is_empty());
        let was_followed = kept.is_some();
        document.scores.baselines = kept.unwrap_or_default();
        if !snapshot.has_errors() && !document.scores.baselines.contains_key(&snapshot.target()) {
            document.scores.baselines.insert(snapshot.target(), document.content.to_string());
            document.scores.is_unstored = true;
        }
        was_followed.then(|| self.score(uri, Occasion::Renewal))
    }

    /// After the client has moved a file or a folder.
    pub fn move_baselines(&mut self, old: &Path, new: &Path) {
        let files = self.host.files.clone();
        for moved in files.sources(new, &self.services.languages.extensions()).files {
            let within = moved.strip_prefix(new).ok().filter(|rest| !rest.as_os_str().is_empty());
            let (before, identity) =
                (files.identity(&within.map_or(old.into(), |rest| old.join(rest))), files.identity(&moved));
            let Some(kept) = baselines::load(&before, &*files) else { continue };
            baselines::store(&identity, &kept, &*files);
            for uri in self.uris_where(|document| document.identity.as_ref() == Some(&identity)) {
                self.recall_baselines(&uri);
            }
        }
    }

    pub fn reset_baseline(&mut self, uri: &Uri) -> Result<(), String> {
        let snapshot = self
            .snapshot(uri)
            .filter(|snapshot| !snapshot.has_errors())
            .ok_or("a file with errors cannot be a baseline")?;
        let document = self.documents.get_mut(uri).ok_or("that document is not open")?;
        document.scores.baselines.insert(snapshot.target(), document.content.to_string());
        document.scores.is_unstored = true;
        document.scores.last.iter_mut().for_each(|last| last.is_outdated = true);
        self.score(uri, Occasion::Save);
        Ok(())
    }

    pub fn scorer(&self, language: &str) -> Option<Arc<dyn Scorer>> {
        self.services.scorers.iter().find(|scorer| scorer.language() == language).cloned()
    }

    /// Starts to score a document's present text, in place of any score that is under way.
    pub fn score(&mut self, uri: &Uri, occasion: Occasion) {
        self.stop_scoring(uri);
        let is_started = self.start_scoring(uri, occasion).is_some();
        let Some(document) = self.documents.get_mut(uri) else { return };
        document.scores.is_awaited = is_started && (document.scores.is_awaited || occasion == Occasion::Save);
        document.scores.announced = None;
        (document.scores.wanted_text, document.scores.due) = (Some(document.content.clone()), None);
        if is_started || document.scores.last.take().is_some() {
            self.show_score(uri);
        }
    }

    fn show_score(&mut self, uri: &Uri) {
        self.publish_status(uri);
        self.refresh_lenses();
        self.renew_score_claims(uri);
    }

    fn start_scoring(&mut self, uri: &Uri, occasion: Occasion) -> Option<()> {
        let snapshot =
            self.snapshot(uri).filter(|snapshot| !snapshot.has_errors() && self.settings.scores_on_save())?;
        self.scorer(snapshot.language.id()).filter(|scorer| scorer.is_wanted(&snapshot.analysis.document().config))?;
        let (interest, target) = (Interest::default(), snapshot.target());
        let baseline = self.documents.get(uri)?.scores.baselines.get(&target).cloned();
        let (mut errand, cancelled) = (self.errand(uri, Task::Score { baseline }, &interest)?, interest.flag());
        let token = ProgressToken::String(format!("corelab-score-{}", self.outbox.fresh_id()));
        if self.abilities.shows_progress && occasion == Occasion::Save {
            let request =
                self.outbox.request::<WorkDoneProgressCreate>(WorkDoneProgressCreateParams { token: token.clone() });
            self.offered_progress.insert(request, token.clone());
        }
        let open = self.documents.get_mut(uri)?;
        open.scores.running =
            Some(Running { token, _interest: interest, percentage: None, is_ranking: false, rough_score: None });
        let (text, inputs) = (open.content.clone(), errand.inputs.clone());
        let attempt = move |outcome| {
            let (text, target, inputs) = (text.clone(), target.clone(), inputs.clone());
            Attempt { text, target, inputs, outcome, is_outdated: false }
        };
        // What a cancelled job has to say would be taken for its successor's.
        let wanted_at = {
            let uri = uri.clone();
            move || (!cancelled.load(Ordering::Relaxed)).then(|| uri.clone())
        };
        let shared = (wanted_at.clone(), attempt.clone());
        errand.on_bulletin = Some(Box::new(move |bulletin| {
            let (wanted_at, attempt) = shared.clone();
            News::new(move |session| match (wanted_at(), bulletin) {
                (Some(uri), Bulletin::Percentage(percentage)) => session.report_progress(&uri, percentage),
                (Some(uri), Bulletin::ScoreSoFar(score)) => session.show_score_so_far(&uri, attempt(Ok(*score))),
                (None, _) => {}
            })
        }));
        self.start_errand(errand, move |session, outcome| {
            let Some(uri) = wanted_at() else { return };
            let outcome = match outcome {
                Some(Outcome::Score(rated)) => *rated,
                _ => Some(Err("corelab failed while scoring; please report it".to_owned())),
            };
            session.record(&uri, outcome.map(attempt));
        });
        Some(())
    }

    pub fn stop_scoring(&mut self, uri: &Uri) {
        let running = self.documents.get_mut(uri).and_then(|document| document.scores.running.take());
        if let Some(running) = running.filter(|running| running.percentage.is_some()) {
            self.send_progress(running.token.clone(), WorkDoneProgress::End(WorkDoneProgressEnd::default()));
        }
    }

    pub fn cancel_scoring(&mut self, token: &ProgressToken) {
        for uri in
            self.uris_where(|document| document.scores.running.as_ref().is_some_and(|running| running.token == *token))
        {
            self.stop_scoring(&uri);
            self.documents.get_mut(&uri).into_iter().for_each(|document| document.scores.is_awaited = false);
            self.publish_status(&uri);
        }
    }

    /// The client has agreed to the request with this id.
    pub fn begin_progress(&mut self, request: i64) {
        let Some(token) = self.offered_progress.remove(&request) else { return };
        let mut jobs = self.documents.values_mut().filter_map(|document| document.scores.running.as_mut());
        let is_running =
            jobs.find(|running| running.token == token).map(|running| running.percentage = Some(0)).is_some();
        if !is_running && self.abilities.editor.clears_messages_when_progress_ends() {
            return;
        }
        let begin = WorkDoneProgressBegin {
            title: "Scoring".to_owned(),
            cancellable: Some(true),
            percentage: Some(0),
            message: None,
        };
        self.send_progress(token.clone(), WorkDoneProgress::Begin(begin));
        if !is_running {
            self.send_progress(token, WorkDoneProgress::End(WorkDoneProgressEnd::default()));
        }
    }

    fn report_progress(&mut self, uri: &Uri, percentage: u32) {
        let Some(running) = self.documents.get_mut(uri).and_then(|document| document.scores.running.as_mut()) else {
            return;
        };
        if running.percentage.is_some_and(|shown| shown < percentage) {
            running.percentage = Some(percentage);
            let (token, percentage, message) = (running.token.clone(), Some(percentage), running.rough_score.clone());
            self.send_progress(
                token,
                WorkDoneProgress::Report(WorkDoneProgressReport { cancellable: Some(true), percentage, message }),
            );
        }
    }

    fn send_progress(&mut self, token: ProgressToken, step: WorkDoneProgress) {
        self.outbox
            .notify::<notification::Progress>(ProgressParams { token, value: ProgressParamsValue::WorkDone(step) });
    }

    fn show_score_so_far(&mut self, uri: &Uri, attempt: Attempt) {
        let Some(document) = self.documents.get_mut(uri) else { return };
        let is_rough = attempt.is_rough();
        // A second save of the same text must not take back its whole score.
        let standing = document.scores.standing(&attempt.text, &attempt.target);
        if is_rough && standing.as_ref().and_then(Standing::current).is_some_and(|score| !score.is_rough) {
            return;
        }
        // A close rank plays on for long, and a client with no status bar would have nothing to show until then.
        let has_rank = |attempt: &Attempt| attempt.outcome.as_ref().is_ok_and(|score| score.rank.is_some());
        let is_first_rank = has_rank(&attempt) && !document.scores.last.as_ref().is_some_and(has_rank);
        let (is_due, outcome) = (is_first_rank && document.scores.is_awaited, attempt.outcome.clone());
        document.scores.last = Some(attempt);
        if let Some(running) = &mut document.scores.running {
            (running.is_ranking, running.rough_score) = (!is_rough, outcome.as_ref().ok().map(number));
        }
        if is_due {
            self.announce_score(uri, &outcome);
        }
        if !is_rough {
            self.check_scores();
        }
        self.show_score(uri);
    }

    fn record(&mut self, uri: &Uri, attempt: Option<Attempt>) {
        self.stop_scoring(uri);
        let files = &*self.host.files;
        let Some(document) = self.documents.get_mut(uri) else { return };
        let scores = &mut document.scores;
        if let Some(Attempt { outcome: Ok(score), text, target, .. }) = &attempt {
            tracing::info!(uri = uri.as_str(), score.value, "scored");
            let is_new_baseline = score.change.is_none() && is_worth_keeping(score);
            if is_new_baseline {
                scores.baselines.insert(target.clone(), text.to_string());
            }
            if let Some(identity) = document.identity.as_deref().filter(|_| scores.is_unstored || is_new_baseline) {
                baselines::store(identity, &scores.baselines, files);
            }
            scores.is_unstored = false;
        }
        let is_awaited = std::mem::take(&mut scores.is_awaited);
        let awaited = attempt.as_ref().filter(|_| is_awaited).map(|attempt| attempt.outcome.clone());
        scores.last = attempt;
        awaited.iter().for_each(|outcome| self.announce_score(uri, outcome));
        // An input may have changed while the rounds were played.
        self.check_scores();
        self.show_score(uri);
    }

    /// To a client that has no status bar. A save gets no message twice, unless the client has wiped the first.
    fn announce_score(&mut self, uri: &Uri, outcome: &Result<Score, String>) {
        let Some(document) = self.documents.get_mut(uri).filter(|_| !self.abilities.has_our_commands) else { return };
        let (program, here) = (document.path.clone().unwrap_or_default(), self.host.files.absolute(Path::new(".")));
        let editor = self.abilities.editor;
        let (kind, message) = match outcome {
            Ok(score) => (MessageType::INFO, editor.score_message(score, &program, &here)),
            Err(reason) => (MessageType::WARNING, editor.fit(&format!("No score: {reason}"))),
        };
        if document.scores.announced.as_ref() != Some(&message) || editor.clears_messages_when_progress_ends() {
            self.outbox.show(kind, &message);
        }
        document.scores.announced = Some(message);
    }

    /// Marks a score as old, and has it made again.
    pub fn outdate_score(&mut self, uri: &Uri) {
        self.stop_scoring(uri);
        let now = self.now();
        self.documents.get_mut(uri).into_iter().for_each(|document| document.scores.outdate(now));
        self.show_score(uri);
    }

    /// Looks at all that the scores rest on, which may be thousands of files.
    pub fn check_scores(&mut self) {
        let current = self.documents.values().filter_map(|document| {
            let last = document.scores.last.as_ref().filter(|last| !last.is_outdated)?;
            Some((document.uri.clone(), last.inputs.clone()))
        });
        let (mut suspects, files) = (current.collect::<Vec<_>>(), self.files());
        if suspects.is_empty() || std::mem::replace(&mut self.is_checking_scores, true) {
            return;
        }
        self.start_job(move |tell| {
            suspects.retain(|(_, inputs)| inputs.differ_in(&*files));
            tell(News::new(move |session| {
                session.is_checking_scores = false;
                for (uri, inputs) in suspects {
                    let last = session.documents.get(&uri).and_then(|document| document.scores.last.as_ref());
                    if last.is_some_and(|last| last.inputs.is(&inputs)) {
                        session.outdate_score(&uri);
                    }
                }
            }));
        });
    }

    pub fn renew_due_scores(&mut self) {
        let now = self.now();
        for document in self
            .documents
            .values_mut()
            .filter(|document| document.scores.wanted_text.as_ref() != Some(&document.content))
        {
            document.scores.due = None;
        }
        for uri in self.uris_where(|document| document.scores.due.is_some_and(|due| due <= now)) {
            self.score(&uri, Occasion::Renewal);
        }
    }
}
