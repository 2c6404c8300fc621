//! Lenses, and the commands behind them.

use std::path::Path;

use corelab_api::score::{Change, has_score};
use corelab_base::{Edit, Span};
use corelab_debug::{Launch, TaskChoice};
use corelab_ide::{Lens, LensAction, Moment, RunReport};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::request::ApplyWorkspaceEdit;
use tower_lsp_server::ls_types::*;

use crate::extensions::{OfChange, OfVersion};
use crate::found::Choice;
use crate::outbox::{broke, failed};
use crate::session::Session;
use crate::snapshot::Snapshot;
use crate::tasks::{Output, Work};
use crate::{clients, wire};

const RUN: &str = "corelab.run";
const HINT: &str = "corelab.hint";
const SHOW_DEBUG_COMMAND: &str = "corelab.showDebugCommand";
pub const APPLY_EDIT: &str = "corelab.applyEdit";
const EXPLAIN_SCORE: &str = "corelab.explainScore";
const REPORT: &str = "corelab.report";
pub const SET_BASELINE: &str = "corelab.setBaseline";
const BASELINE_TEXT: &str = "corelab.baselineText";
const HISTORY: &str = "corelab.history";
pub const RESTORE_VERSION: &str = "corelab.restoreVersion";
pub const IMPROVE: &str = "corelab.improve";
pub const MEASURE_LINES: &str = "corelab.measureLines";
pub const STOP_SEARCH: &str = "corelab.stopSearch";
pub const TAKE_CHANGES: &str = "corelab.takeChanges";
const ADVICE: &str = "corelab.advice";
/// The extension's own.
const LEARN: &str = "corelab.learn";
const SHOW_HISTORY: &str = "corelab.showHistory";
const START_DEBUGGING: &str = "corelab.startDebugging";

pub const ALL: [&str; 15] = [
    RUN,
    HINT,
    SHOW_DEBUG_COMMAND,
    APPLY_EDIT,
    EXPLAIN_SCORE,
    REPORT,
    SET_BASELINE,
    BASELINE_TEXT,
    HISTORY,
    RESTORE_VERSION,
    IMPROVE,
    MEASURE_LINES,
    STOP_SEARCH,
    TAKE_CHANGES,
    ADVICE,
];

/// A command at a place in a document.
pub struct Offer {
    pub span: Span,
    pub command: Command,
    pub is_for_whole_file: bool,
}

pub enum Answer {
    Now(Value),
    Later(oneshot::Receiver<Output>),
}

impl Session {
    pub fn lenses(&self, snapshot: &Snapshot) -> Vec<CodeLens> {
        let lens = |offer: Offer| CodeLens {
            range: snapshot.text.range(offer.span),
            command: Some(offer.command),
            data: None,
        };
        let prominent = self.moments(snapshot).filter(|(moment, _)| moment.is_prominent);
        let moments = prominent.map(|(moment, command)| Offer { span: moment.span, command, is_for_whole_file: false });
        self.offers(snapshot).into_iter().chain(moments).map(lens).collect()
    }

    /// Each with the command that opens it.
    pub fn moments<'a>(&'a self, snapshot: &'a Snapshot) -> impl Iterator<Item = (&'a Moment, Command)> {
        snapshot.study.get().into_iter().flat_map(|study| &study.moments).filter_map(|moment| {
            let launch = moment.launch.clone().of(snapshot.analysis.document().path.as_ref()?);
            Some((moment, self.debug_command(moment.title.clone(), &launch)))
        })
    }

    pub fn offers(&self, snapshot: &Snapshot) -> Vec<Offer> {
        let lenses = snapshot.analysis.lenses();
        let offer = |lens: &Lens, command| Offer { span: lens.span, command, is_for_whole_file: lens.task.is_none() };
        let own = lenses.iter().filter_map(|lens| Some(offer(lens, self.command(snapshot, lens)?)));
        let of_score = lenses
            .first()
            .into_iter()
            .flat_map(|first| self.score_commands(snapshot).into_iter().map(|command| offer(first, command)));
        let of_history =
            lenses.first().zip(self.history_command(snapshot)).map(|(first, command)| offer(first, command));
        let to_improve =
            lenses.first().zip(self.improve_command(snapshot)).map(|(first, command)| offer(first, command));
        own.chain(of_score).chain(of_history).chain(to_improve).collect()
    }

    fn history_command(&self, snapshot: &Snapshot) -> Option<Command> {
        let open = self.documents.get(&snapshot.uri).filter(|_| self.abilities.has_our_commands)?;
        let has_others = open.scores.wanted_text.is_some() && open.past.history.versions.len() > 1;
        has_others.then(|| Command::new("History".to_owned(), SHOW_HISTORY.into(), Some(vec![json!(snapshot.uri)])))
    }

    fn command(&self, snapshot: &Snapshot, lens: &Lens) -> Option<Command> {
        let what = lens.task.map(|task| format!(" task {task}")).unwrap_or_default();
        Some(match lens.action {
            LensAction::Run => {
                Command::new(format!("Run{what}"), RUN.into(), Some(vec![json!(snapshot.uri), json!(lens.task)]))
            }
            // Our own clients have a view for a lesson, with its hints.
            LensAction::Hint if self.abilities.has_our_commands && has_score(snapshot.language.id()) => {
                Command::new("Show the lesson".to_owned(), LEARN.into(), None)
            }
            LensAction::Hint => Command::new("Hint".to_owned(), HINT.into(), Some(vec![json!(snapshot.uri)])),
            LensAction::Debug => {
                let launch =
                    Launch { stop_on_entry: Some(true), task: lens.task.map(TaskChoice::Number), ..Launch::default() };
                self.debug_command(format!("Debug{what}"), &launch.of(snapshot.analysis.document().path.as_ref()?))
            }
        })
    }

    fn score_commands(&self, snapshot: &Snapshot) -> Vec<Command> {
        let Some(document) = self.documents.get(&snapshot.uri) else { return Vec::new() };
        let Some(standing) = document.scores.standing(&document.content, &snapshot.target()) else { return Vec::new() };
        let about_it =
            |title: String, command: &str| Command::new(title, command.into(), Some(vec![json!(snapshot.uri)]));
        let rank = standing.current().map(crate::wording::rank_clause).unwrap_or_default();
        let title = standing
            .label()
            .map(|label| format!("Score {label}{rank}"))
            .or(standing.detail().map(|_| "No score".to_owned()));
        let mut commands = Vec::from_iter(title.map(|title| about_it(title, EXPLAIN_SCORE)));
        let Some(score) = standing.current() else { return commands };
        if let Some((lost, path)) = score.lost_round.as_ref().zip(document.path.as_deref()) {
            let launch = if self.abilities.has_our_commands { lost.launch.clone() } else { clients::last_loss(path) };
            commands.push(self.debug_command(lost.title.clone(), &launch));
        }
        if let Some(Change::Measured { baseline, .. }) = score.change {
            let figure = if score.is_rough { String::new() } else { format!(" ({baseline:.1})") };
            commands.push(about_it(format!("Reset the baseline{figure}"), SET_BASELINE));
        }
        commands
    }

    fn debug_command(&self, title: String, launch: &Launch) -> Command {
        let command = if self.abilities.has_our_commands { START_DEBUGGING } else { SHOW_DEBUG_COMMAND };
        Command::new(title, command.into(), Some(vec![json!(launch)]))
    }

    pub fn execute(&mut self, params: &ExecuteCommandParams) -> Result<Answer> {
        let mut open = || self.snapshot(&argument(params, 0)?).ok_or_else(not_open);
        let answer = match params.command.as_str() {
            RUN => {
                let (snapshot, task) = (open()?, argument(params, 1).unwrap_or_default());
                return Ok(Answer::Later(self.await_task(Some(&snapshot.uri), Work::Run { task }).1));
            }
            HINT => {
                let snapshot = open()?;
                return Ok(Answer::Later(self.await_task(Some(&snapshot.uri), Work::Hint).1));
            }
            SHOW_DEBUG_COMMAND => {
                let here = self.host.files.absolute(Path::new("."));
                self.inform(self.abilities.editor.debug_advice(&argument(params, 0)?, &here))
            }
            APPLY_EDIT => {
                self.outbox.request::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams {
                    label: None,
                    edit: argument(params, 0)?,
                });
                Value::Null
            }
            EXPLAIN_SCORE => {
                let snapshot = open()?;
                let document = &self.documents[&snapshot.uri];
                let detail = document
                    .scores
                    .standing(&document.content, &snapshot.target())
                    .and_then(|standing| standing.detail());
                self.inform(detail.unwrap_or_else(|| "There is no score yet. Save the file to get one.".to_owned()))
            }
            REPORT => {
                let (snapshot, options) = (open()?, argument::<Option<_>>(params, 1)?);
                return Ok(Answer::Later(self.start_report(&snapshot, options.unwrap_or_default())));
            }
            SET_BASELINE => {
                let (snapshot, chosen) = (open()?, argument::<Option<OfVersion>>(params, 1)?.unwrap_or_default());
                self.set_baseline(&snapshot, chosen.version).map(|()| Value::Null).map_err(failed)?
            }
            BASELINE_TEXT => {
                let snapshot = open()?;
                json!(self.documents[&snapshot.uri].baseline(&snapshot.target()))
            }
            HISTORY => {
                let snapshot = open()?;
                self.catch_up_with_history(&snapshot.uri);
                json!(self.versions(&snapshot))
            }
            RESTORE_VERSION => {
                let (snapshot, OfVersion { version }) = (open()?, argument(params, 1)?);
                let number = version.ok_or_else(|| Error::invalid_params("it needs a `version`"))?;
                let text = self.prepare_to_restore(&snapshot, number).map_err(failed)?;
                if !self.abilities.has_our_commands {
                    let whole = Span::new(0, snapshot.analysis.document().text.len());
                    let edit = wire::workspace_edit(vec![Edit::replace(whole, &text)], &snapshot.uri, &snapshot.text);
                    self.outbox.request::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams { label: None, edit });
                }
                text.into()
            }
            IMPROVE | MEASURE_LINES => {
                let snapshot = open()?;
                let work = match params.command == IMPROVE {
                    true => Work::Improve(argument::<Option<_>>(params, 1)?.unwrap_or_default()),
                    false => Work::Worth(argument::<Option<_>>(params, 1)?.unwrap_or_default()),
                };
                json!(self.start_search(&snapshot, work).map_err(failed)?)
            }
            STOP_SEARCH => {
                let snapshot = open()?;
                json!(self.stop_search(&snapshot.uri))
            }
            TAKE_CHANGES => {
                let (snapshot, chosen) = (open()?, argument::<Option<OfChange>>(params, 1)?.unwrap_or_default());
                json!(self.take_changes(&snapshot, chosen.change.map_or(Choice::All, Choice::Change)).map_err(failed)?)
            }
            ADVICE => {
                let snapshot = open()?;
                json!(self.advice(&snapshot.uri))
            }
            unknown => return Err(Error::invalid_params(format!("there is no command {unknown}"))),
        };
        Ok(Answer::Now(answer))
    }

    /// One of the operations that the server only carries.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Answer> {
        let uri = Option::<Uri>::deserialize(&params["uri"]).ok();
        let is_open = |uri: &Uri| self.documents.get(uri).is_some_and(|open| !open.is_lost);
        let uri = uri.filter(|uri| uri.as_ref().is_none_or(is_open)).ok_or_else(not_open)?;
        Ok(Answer::Later(self.await_task(uri.as_ref(), Work::Request { method: method.to_owned(), params }).1))
    }

    /// The response to a request whose task has ended.
    pub fn reply(&mut self, output: Output) -> Result<Value> {
        match output {
            Output::Reply(reply) => Ok(reply),
            Output::Ran(run) => Ok(self.announce(run)),
            Output::Refused(reason, mistake) => {
                Err(Error { data: mistake.map(|mistake| json!(mistake)), ..failed(reason) })
            }
            _ => Err(broke()),
        }
    }

    fn inform(&mut self, message: String) -> Value {
        self.outbox.show(MessageType::INFO, &message);
        message.into()
    }

    fn announce(&mut self, run: std::result::Result<RunReport, String>) -> Value {
        let (kind, message) = match run {
            Ok(report) if report.succeeded => (MessageType::INFO, report.summary),
            Ok(report) => (MessageType::WARNING, report.summary),
            Err(reason) => (MessageType::ERROR, reason),
        };
        self.outbox.show(kind, &message);
        message.into()
    }
}

fn not_open() -> Error {
    Error::invalid_params("that document is not open")
}

fn argument<T: DeserializeOwned>(params: &ExecuteCommandParams, index: usize) -> Result<T> {
    let malformed = |_| Error::invalid_params(format!("{} has a malformed argument", params.command));
    T::deserialize(params.arguments.get(index).unwrap_or(&Value::Null)).map_err(malformed)
}
