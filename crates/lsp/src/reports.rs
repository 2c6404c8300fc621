//! Making a report, and telling the client when it is no longer true.

use corelab_api::history::Intent;
use corelab_api::score::{MakeReport, Score};
use corelab_base::{Config, Files, Inputs, Recorder};
use tokio::sync::oneshot;

use crate::documents::OpenDocument;
use crate::extensions::{ReportIsOld, ReportOptions, ScoreSoFar};
use crate::session::{FollowedReport, Session};
use crate::snapshot::Snapshot;
use crate::tasks::{Output, TaskId, Work};
use crate::wording;

/// No client says when it closes a report, so the earliest gives way.
const MOST_FOLLOWED: usize = 8;

impl Session {
    /// From the present text, saved or not.
    pub fn start_report(
        &mut self,
        snapshot: &Snapshot,
        ReportOptions { id, opponents }: ReportOptions,
    ) -> oneshot::Receiver<Output> {
        self.note_version(&snapshot.uri, Intent::Draft);
        let (uri, target, open) = (snapshot.uri.clone(), snapshot.target(), &self.documents[&snapshot.uri]);
        let (text, baseline, inputs) = (open.content.clone(), baseline_of(open, &target).cloned(), Inputs::default());
        // The report outlives the document's buffer, so its file and its configuration are inputs like any other.
        let recorder = Recorder::new(self.files(), inputs.clone());
        open.path.iter().for_each(|path| drop((recorder.read(path), Config::nearest(&recorder, path))));
        self.note_opponents(&uri, &opponents);
        let (task, reply) =
            self.await_task(Some(&uri), Work::Report(MakeReport { baseline: baseline.clone(), opponents }));
        if self.abilities.has_our_commands {
            self.reports.retain(|report| report.uri != uri);
            let first = self.reports.first().map(|report| report.task).filter(|_| self.reports.len() == MOST_FOLLOWED);
            self.outdate_reports(|report, _| Some(report.task) == first);
            let inputs = self.answer_files.watch(&inputs);
            self.reports.push(FollowedReport { uri, id, task, text, target, baseline, inputs });
        }
        reply
    }

    /// After an event of any task that a request waits for.
    pub fn follow_report(&mut self, task: TaskId, inputs: &Inputs, so_far: Option<&Score>) {
        let Some(report) = self.reports.iter_mut().find(|report| report.task == task) else { return };
        report.inputs.extend(self.answer_files.watch(inputs));
        // An input may have changed while the rounds were played.
        let Some(score) = so_far else { return self.recheck_answers() };
        let doing = if score.is_rough { " so far. Playing more rounds…" } else { ". Finding out why it loses…" };
        let (uri, id, detail) = (report.uri.clone(), report.id, format!("Score {}{doing}", wording::figure(score)));
        if !score.is_rough {
            let (text, target, was_compared) = (report.text.clone(), report.target.clone(), report.baseline.is_some());
            self.note_score(&uri, (&text, &target), score, was_compared);
        }
        self.outbox.notify::<ScoreSoFar>(ScoreSoFar { uri, id, score: wording::number(score), detail });
    }

    /// Those whose open document has another text or baseline now.
    pub fn outdate_edited_reports(&mut self) {
        self.outdate_reports(|report, open| {
            open.is_some_and(|open| {
                open.content != report.text || baseline_of(open, &report.target) != report.baseline.as_ref()
            })
        });
    }

    /// One of them may have chosen another baseline.
    pub fn follow_other_windows(&mut self) {
        for uri in Vec::from_iter(self.reports.iter().map(|report| report.uri.clone())) {
            self.catch_up_with_history(&uri);
        }
        self.outdate_edited_reports();
    }

    /// The client hears of each once.
    pub fn outdate_reports(&mut self, is_old: impl Fn(&FollowedReport, Option<&OpenDocument>) -> bool) {
        for FollowedReport { uri, id, .. } in
            self.reports.extract_if(.., |report| is_old(report, self.documents.get(&report.uri)))
        {
            self.outbox.notify::<ReportIsOld>(ReportIsOld { uri, id });
        }
    }
}

/// One that is the present text adds nothing to a report.
fn baseline_of<'a>(open: &'a OpenDocument, target: &str) -> Option<&'a String> {
    open.baseline(target).filter(|baseline| ***baseline != *open.content)
}
