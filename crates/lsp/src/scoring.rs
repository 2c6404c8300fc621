//! Making a score, as a task with progress and cancellation.

use std::path::Path;

use corelab_api::score::{MakeScore, Score, has_score, is_wanted_on_save};
use corelab_base::Inputs;
use tower_lsp_server::ls_types::request::WorkDoneProgressCreate;
use tower_lsp_server::ls_types::*;

use crate::documents::OpenDocument;
use crate::scores::{Attempt, Occasion, Run, Scores, Standing, State};
use crate::session::{Purpose, Session};
use crate::tasks::{Output, Work};
use crate::wording::number;

impl Session {
    /// Starts to score a document's present text, in place of any score that is under way.
    pub fn score(&mut self, uri: &Uri, occasion: Occasion) {
        let is_awaited = self.stop_scoring(uri).is_awaited() || occasion == Occasion::Save;
        let run = self.start_scoring(uri, occasion, is_awaited);
        let Some(document) = self.documents.get_mut(uri) else { return };
        document.scores.wanted_text = Some(document.content.clone());
        document.scores.state = run.map_or(State::Idle, State::Running);
        if document.scores.running().is_some() || document.scores.last.take().is_some() {
            self.show_score(uri);
        }
    }

    pub fn show_score(&mut self, uri: &Uri) {
        if let Some(OpenDocument { past, scores: Scores { last: Some(last), .. }, .. }) = self.documents.get_mut(uri) {
            last.outcome.iter_mut().for_each(|score| past.recognise(score, &last.text, &last.target));
        }
        self.publish_status(uri);
        self.refresh_lenses();
        self.renew_score_claims(uri);
    }

    fn start_scoring(&mut self, uri: &Uri, occasion: Occasion, is_awaited: bool) -> Option<Run> {
        let snapshot =
            self.snapshot(uri).filter(|snapshot| has_score(snapshot.language.id()) && !snapshot.has_errors())?;
        let open = self
            .documents
            .get(uri)
            .filter(|open| self.settings.scores_on_save() && is_wanted_on_save(&open.content, &open.config))?;
        let (text, target) = (open.content.clone(), snapshot.target());
        let baseline = open.baseline(&target).cloned();
        let has_baseline = baseline.is_some();
        let task = self.start_task(Some(uri), Work::Score(MakeScore { baseline }), Purpose::Score(uri.clone()));
        let (announced, percentage, so_far) = (None, None, None);
        let run =
            Run { task, text, target, has_baseline, is_awaited, announced, percentage, is_ranking: false, so_far };
        if self.abilities.shows_progress && occasion == Occasion::Save {
            let request =
                self.outbox.request::<WorkDoneProgressCreate>(WorkDoneProgressCreateParams { token: run.token() });
            self.offered_progress.insert(request, run.token());
        }
        Some(run)
    }

    /// Returns the state that it was in.
    pub fn stop_scoring(&mut self, uri: &Uri) -> State {
        let state = self.documents.get_mut(uri).map(|open| std::mem::take(&mut open.scores.state)).unwrap_or_default();
        if let State::Running(run @ Run { percentage: Some(_), .. }) = &state {
            self.send_progress(run.token(), WorkDoneProgress::End(WorkDoneProgressEnd::default()));
        }
        state
    }

    pub fn cancel_scoring(&mut self, token: &ProgressToken) {
        for uri in self.uris_where(|document| document.scores.running().is_some_and(|run| run.token() == *token)) {
            self.stop_scoring(&uri);
            self.show_score(&uri);
        }
    }

    /// The client has agreed to the request with this id.
    pub fn begin_progress(&mut self, request: i64) {
        let Some(token) = self.offered_progress.remove(&request) else { return };
        if self.begin_progress_of_search(&token) {
            return;
        }
        let mut runs = self.documents.values_mut().filter_map(|document| document.scores.running_mut());
        let is_running = runs.find(|run| run.token() == token).map(|run| run.percentage = Some(0)).is_some();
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

    pub fn report_progress(&mut self, uri: &Uri, percentage: u32) {
        let Some(running) = self.documents.get_mut(uri).and_then(|document| document.scores.running_mut()) else {
            return;
        };
        if running.percentage.is_some_and(|shown| shown < percentage) {
            running.percentage = Some(percentage);
            let (token, percentage, message) = (running.token(), Some(percentage), running.so_far.clone());
            self.send_progress(
                token,
                WorkDoneProgress::Report(WorkDoneProgressReport { cancellable: Some(true), percentage, message }),
            );
        }
    }

    pub fn send_progress(&mut self, token: ProgressToken, step: WorkDoneProgress) {
        self.outbox
            .notify::<notification::Progress>(ProgressParams { token, value: ProgressParamsValue::WorkDone(step) });
    }

    pub fn show_score_so_far(&mut self, uri: &Uri, score: Score, inputs: Inputs) {
        let (score, inputs) = (self.enter_in_history(uri, score), self.answer_files.watch(&inputs));
        let Some(scores) = self.documents.get_mut(uri).map(|document| &mut document.scores) else { return };
        let standing = scores.running().and_then(|run| scores.standing(&run.text, &run.target));
        // A second save of the same text must not take back its whole score.
        if score.is_rough && standing.as_ref().and_then(Standing::current).is_some_and(|shown| !shown.is_rough) {
            return;
        }
        let had_rank =
            scores.last.as_ref().is_some_and(|last| last.outcome.as_ref().is_ok_and(|last| last.rank.is_some()));
        let State::Running(run) = &mut scores.state else { return };
        (run.is_ranking, run.so_far) = (!score.is_rough, Some(number(&score)));
        scores.last = Some(run.attempt(Ok(score.clone()), inputs));
        // A close rank plays on for long, and a client with no status bar would have nothing to show until then.
        if run.is_awaited && score.rank.is_some() && !had_rank {
            let earlier = run.announced.take();
            let announced = self.announce_score(uri, &Ok(score.clone()), earlier);
            self.documents
                .get_mut(uri)
                .and_then(|open| open.scores.running_mut())
                .into_iter()
                .for_each(|run| run.announced.clone_from(&announced));
        }
        if !score.is_rough {
            self.recheck_answers();
        }
        self.show_score(uri);
    }

    /// Gives the score of the run that is under way, as it stands once its text may have become the baseline.
    fn enter_in_history(&mut self, uri: &Uri, mut score: Score) -> Score {
        let run = self.documents.get(uri).and_then(|open| open.scores.running()).filter(|_| !score.is_rough);
        if let Some((text, target, has_baseline)) =
            run.map(|run| (run.text.clone(), run.target.clone(), run.has_baseline))
        {
            self.note_score(uri, (&text, &target), &score, has_baseline);
            self.documents[uri].past.recognise(&mut score, &text, &target);
        }
        score
    }

    pub fn finish_score(&mut self, uri: &Uri, output: Output, inputs: Inputs) {
        let outcome = match output {
            Output::Score(score) => score.map(|score| Ok(self.enter_in_history(uri, *score))),
            Output::Refused(reason, _) => Some(Err(reason)),
            _ => Some(Err("corelab failed while scoring; please report it".to_owned())),
        };
        let State::Running(run) = self.stop_scoring(uri) else { return };
        let attempt = outcome.map(|outcome| run.attempt(outcome, self.answer_files.watch(&inputs)));
        if let Some(attempt) = attempt.as_ref().filter(|_| run.is_awaited) {
            self.announce_score(uri, &attempt.outcome, run.announced);
        }
        if let Some(Attempt { outcome: Ok(score), .. }) = &attempt {
            tracing::info!(uri = uri.as_str(), score.value, "scored");
        }
        let Some(document) = self.documents.get_mut(uri) else { return };
        document.scores.last = attempt;
        // An input may have changed while the rounds were played.
        self.recheck_answers();
        self.show_score(uri);
    }

    /// To a client that has no status bar. A save gets no message twice, unless the client has wiped the `earlier` one.
    fn announce_score(
        &mut self,
        uri: &Uri,
        outcome: &Result<Score, String>,
        earlier: Option<String>,
    ) -> Option<String> {
        let document = self.documents.get(uri).filter(|_| !self.abilities.has_our_commands)?;
        let (program, here) = (document.path.clone().unwrap_or_default(), self.host.files.absolute(Path::new(".")));
        let editor = self.abilities.editor;
        let (kind, message) = match outcome {
            Ok(score) => (MessageType::INFO, editor.score_message(score, &program, &here)),
            Err(reason) => (MessageType::WARNING, editor.fit(&format!("No score: {reason}"))),
        };
        if earlier.as_ref() != Some(&message) || editor.clears_messages_when_progress_ends() {
            self.outbox.show(kind, &message);
        }
        Some(message)
    }

    /// Marks a score as old, and has it made again.
    pub fn outdate_score(&mut self, uri: &Uri) {
        let (now, is_awaited) = (self.now(), self.stop_scoring(uri).is_awaited());
        self.documents.get_mut(uri).into_iter().for_each(|document| document.scores.outdate(now, is_awaited));
        self.show_score(uri);
    }

    pub fn renew_due_scores(&mut self) {
        let now = self.now();
        for uri in self.uris_where(|document| document.scores.due().is_some_and(|due| due <= now)) {
            let document = &self.documents[&uri];
            if document.scores.wanted_text.as_ref() == Some(&document.content) {
                self.score(&uri, Occasion::Renewal);
            } else {
                self.stop_scoring(&uri);
            }
        }
    }
}
