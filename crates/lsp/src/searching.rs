//! Running `improve` or `worth` for a document. The command that starts one is answered at once, since editors give up on
//! a request long before a search ends.

use corelab_api::course::is_practice;
use corelab_api::improve::{Improve, MeasureLines, Part, parts_for};
use corelab_api::score::has_score;
use corelab_base::Inputs;
use serde_json::json;
use tower_lsp_server::ls_types::request::WorkDoneProgressCreate;
use tower_lsp_server::ls_types::*;

use crate::commands::{IMPROVE, MEASURE_LINES, STOP_SEARCH};
use crate::found::{Choice, Found, Search};
use crate::session::{Purpose, Session};
use crate::snapshot::Snapshot;
use crate::tasks::{Output, Work};

impl Snapshot {
    fn may_be_improved(&self) -> bool {
        has_score(self.language.id()) && !is_practice(&self.analysis.document().text)
    }
}

impl Session {
    pub fn start_search(&mut self, snapshot: &Snapshot, work: Work) -> Result<(), String> {
        if !has_score(snapshot.language.id()) {
            return Err("this is only for Redcode warriors".to_owned());
        }
        if self.documents[&snapshot.uri].advice.search.is_some() {
            return Err("A search is under way for this warrior. Wait for it, or stop it first.".to_owned());
        }
        if let Work::Improve(Improve { opponents, .. }) | Work::Worth(MeasureLines { opponents, .. }) = &work {
            self.note_opponents(&snapshot.uri, opponents);
        }
        let request = if let Work::Improve(request) = &work { Some(request.clone()) } else { None };
        let part = request.as_ref().and_then(|request| Part::named(&request.part.as_ref()?.0));
        let title = part
            .map_or(if request.is_some() { "Improving" } else { "Measuring each line" }.to_owned(), |part| {
                format!("Adding {}", part.name)
            });
        let search = Search {
            task: self.start_task(Some(&snapshot.uri), work, Purpose::Advice(snapshot.uri.clone())),
            title,
            percentage: 0,
            news: String::new(),
            is_shown: false,
            text: snapshot.analysis.document().text.clone(),
            target: self.search_target(snapshot),
            concern: request.and_then(|request| request.concern),
            is_for_a_part: part.is_some(),
        };
        if self.abilities.shows_progress {
            let request =
                self.outbox.request::<WorkDoneProgressCreate>(WorkDoneProgressCreateParams { token: search.token() });
            self.offered_progress.insert(request, search.token());
        }
        if let Some(open) = self.documents.get_mut(&snapshot.uri) {
            (open.advice.search, open.advice.failure) = (Some(search), None);
        }
        self.show_advice(&snapshot.uri);
        Ok(())
    }

    pub fn stop_search(&mut self, uri: &Uri) {
        self.end_search(uri);
        self.show_advice(uri);
    }

    pub fn cancel_search(&mut self, token: &ProgressToken) {
        self.searching_with(token).into_iter().for_each(|uri| self.stop_search(&uri));
    }

    /// Says whether the token is that of a search.
    pub fn begin_progress_of_search(&mut self, token: &ProgressToken) -> bool {
        let uri = self.searching_with(token).pop();
        let Some(search) = uri.and_then(|uri| self.documents.get_mut(&uri)?.advice.search.as_mut()) else {
            return false;
        };
        search.is_shown = true;
        let begin = WorkDoneProgressBegin {
            title: search.title.clone(),
            cancellable: Some(true),
            percentage: Some(0),
            message: None,
        };
        self.send_progress(token.clone(), WorkDoneProgress::Begin(begin));
        true
    }

    /// The client hears of it only when the percentage has moved.
    pub fn follow_search(&mut self, uri: &Uri, percentage: Option<u32>, news: Option<String>) {
        let Some(search) = self.documents.get_mut(uri).and_then(|open| open.advice.search.as_mut()) else { return };
        search.news = news.unwrap_or(std::mem::take(&mut search.news));
        let Some(percentage) = percentage.filter(|percentage| *percentage > search.percentage) else { return };
        search.percentage = percentage;
        let report = WorkDoneProgressReport {
            cancellable: Some(true),
            percentage: Some(percentage),
            message: Some(search.news.clone()),
        };
        if let Some(token) = search.is_shown.then(|| search.token()) {
            self.send_progress(token, WorkDoneProgress::Report(report));
        }
        self.publish_advice(uri);
    }

    pub fn finish_search(&mut self, uri: &Uri, output: Output, inputs: &Inputs) {
        let Some(Search { text, target, concern, is_for_a_part, .. }) = self.end_search(uri) else { return };
        let Some(snapshot) = self.snapshot(uri) else { return };
        let Some(advice) = self.documents.get_mut(uri).map(|open| &mut open.advice) else { return };
        let inputs = self.answer_files.watch(inputs);
        let news = match output {
            Output::Improvement(result) => {
                let hint = if result.changes.is_empty() { "" } else { " Open the code actions to apply them." };
                let (headline, found) =
                    (result.headline(), Some(Found { result: *result, text, target, inputs, concern, is_for_a_part }));
                if is_for_a_part {
                    advice.part = found;
                    self.take_changes(&snapshot, Choice::Part).map(|()| None)
                } else {
                    advice.improvement = found;
                    Ok(Some(headline + hint))
                }
            }
            Output::Worth(result) => {
                advice.worth = Some(Found { result, text, target, inputs, concern, is_for_a_part });
                Ok(Some("Each line's worth is now shown beside it as an inlay hint, and in its hover.".to_owned()))
            }
            Output::Refused(reason, None) => Err(format!("The search could not be done: {reason}")),
            Output::Refused(_, Some(mistake)) => {
                Err(format!("The search needs a warrior with no errors, and line {} has one.", mistake.line))
            }
            _ => Err("corelab failed while searching; please report it".to_owned()),
        };
        match news {
            Ok(Some(news)) if !self.abilities.has_our_commands => {
                self.outbox.show(MessageType::INFO, &self.abilities.editor.fit(&news));
            }
            Ok(_) => {}
            Err(message) => return self.tell_of_failure(uri, message, is_for_a_part),
        }
        self.show_advice(uri);
    }

    pub fn end_search(&mut self, uri: &Uri) -> Option<Search> {
        let search = self.documents.get_mut(uri)?.advice.search.take()?;
        if search.is_shown {
            self.send_progress(search.token(), WorkDoneProgress::End(WorkDoneProgressEnd::default()));
        }
        Some(search)
    }

    fn searching_with(&self, token: &ProgressToken) -> Vec<Uri> {
        self.uris_where(|open| open.advice.search.as_ref().is_some_and(|search| search.token() == *token))
    }

    /// The one that is also a lens.
    pub fn improve_command(&self, snapshot: &Snapshot) -> Option<Command> {
        let open = self.documents.get(&snapshot.uri).filter(|_| snapshot.may_be_improved())?;
        let (title, command) = if open.advice.search.is_some() {
            ("Stop the search", STOP_SEARCH)
        } else {
            ("Improve this warrior", IMPROVE)
        };
        Some(Command::new(title.to_owned(), command.into(), Some(vec![json!(snapshot.uri)])))
    }

    pub fn search_commands(&self, snapshot: &Snapshot) -> Vec<Command> {
        let is_offered = snapshot.may_be_improved() && !snapshot.analysis.lenses().is_empty();
        Vec::from_iter(is_offered.then(|| {
            Command::new(
                "Show what each line is worth".to_owned(),
                MEASURE_LINES.into(),
                Some(vec![json!(snapshot.uri)]),
            )
        }))
    }

    /// For a line from 0.
    pub fn part_commands(&self, snapshot: &Snapshot, line: usize) -> Vec<Command> {
        let parts = if snapshot.may_be_improved() { parts_for(snapshot.analysis.document(), line) } else { Vec::new() };
        let command = |part: &Part| {
            let arguments = vec![json!(snapshot.uri), json!({"part": [part.id, line]})];
            Command::new(format!("Add {}, {}", part.name, part.purpose), IMPROVE.into(), Some(arguments))
        };
        parts.into_iter().map(command).collect()
    }
}
