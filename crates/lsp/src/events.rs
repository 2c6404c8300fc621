//! What becomes of each task: the one handler of their events, and the cancelling of those that nobody waits for.

use std::sync::atomic::Ordering;

use corelab_base::Inputs;

use crate::session::{Purpose, Session};
use crate::tasks::{Output, TaskEvent, TaskId, Work};

impl Session {
    /// A cancelled task is no longer among the running ones, so what it still says is dropped.
    pub fn handle_event(&mut self, id: TaskId, event: TaskEvent) {
        let Some(task) = self.running.get(&id) else { return };
        match (event, &task.purpose) {
            (TaskEvent::Percentage(percentage), Purpose::Score(uri)) => self.report_progress(&uri.clone(), percentage),
            (TaskEvent::Percentage(percentage), Purpose::Advice(uri)) => {
                self.follow_search(&uri.clone(), Some(percentage), None)
            }
            (TaskEvent::News(news), Purpose::Advice(uri)) => self.follow_search(&uri.clone(), None, Some(news)),
            (TaskEvent::Percentage(_) | TaskEvent::News(_), _) => {}
            (TaskEvent::ScoreSoFar(score, inputs), Purpose::Score(uri)) => {
                self.show_score_so_far(&uri.clone(), *score, inputs)
            }
            (TaskEvent::ScoreSoFar(score, inputs), _) => self.follow_report(id, &inputs, Some(&score)),
            (TaskEvent::Finished(output, inputs), _) => self.finish_task(id, output, inputs),
        }
    }

    fn finish_task(&mut self, id: TaskId, output: Output, inputs: Inputs) {
        let Some(task) = self.running.remove(&id) else { return };
        match (task.purpose, output) {
            (Purpose::Study(snapshot), Output::Study(study)) => self.finish_study(&snapshot, study, &inputs),
            (Purpose::Repairs(snapshot), Output::Repairs(repairs)) => self.finish_repairs(&snapshot, repairs),
            (Purpose::Study(snapshot) | Purpose::Repairs(snapshot), _) => snapshot.give_up(),
            (Purpose::Score(uri), output) => self.finish_score(&uri, output, inputs),
            (Purpose::Advice(uri), output) => self.finish_search(&uri, output, &inputs),
            (Purpose::Reply(handler), output) => {
                self.follow_report(id, &inputs, None);
                let _ = handler.send(output);
            }
            (Purpose::Recheck, Output::Rechecked { has_found_changes, took }) => {
                self.recheck_took = took;
                if has_found_changes {
                    self.outdate_answers();
                }
            }
            (Purpose::Recheck, _) => {}
        }
    }

    /// Returns their ids.
    pub fn cancel_unwanted_tasks(&mut self) -> Vec<TaskId> {
        let is_wanted = |id: TaskId, purpose: &Purpose| match purpose {
            Purpose::Study(snapshot) | Purpose::Repairs(snapshot) => self.is_current(snapshot),
            Purpose::Score(uri) => {
                self.documents.get(uri).and_then(|open| open.scores.running()).is_some_and(|run| run.task == id)
            }
            Purpose::Advice(uri) => self
                .documents
                .get(uri)
                .and_then(|open| open.advice.search.as_ref())
                .is_some_and(|search| search.task == id),
            Purpose::Reply(handler) => !handler.is_closed(),
            Purpose::Recheck => true,
        };
        let unwanted = self.running.iter().filter(|(id, task)| !is_wanted(**id, &task.purpose));
        let unwanted: Vec<_> = unwanted.map(|(id, _)| *id).collect();
        self.new_tasks.retain(|task| !unwanted.contains(&task.id));
        for task in unwanted.iter().filter_map(|id| self.running.remove(id)) {
            task.cancelled.store(true, Ordering::Relaxed);
            if let Purpose::Study(snapshot) | Purpose::Repairs(snapshot) = task.purpose {
                snapshot.give_up();
            }
        }
        unwanted
    }

    /// Looks at all that the scores and reports rest on.
    pub fn recheck_answers(&mut self) {
        if self.running.values().any(|task| matches!(task.purpose, Purpose::Recheck)) {
            return;
        }
        let all = self.answer_files.all();
        if !all.is_empty() {
            self.start_task(None, Work::Recheck(all), Purpose::Recheck);
        }
    }

    /// Those whose inputs have been found to differ.
    pub fn outdate_answers(&mut self) {
        for uri in self.uris_where(|open| open.scores.last.as_ref().is_some_and(|last| last.inputs.have_changed())) {
            self.outdate_score(&uri);
        }
        self.outdate_reports(|report, _| report.inputs.have_changed());
        self.uris_where(|open| open.advice.has_other_inputs()).iter().for_each(|uri| self.show_advice(uri));
    }
}
