//! Code actions, lenses, and the commands behind them.

use corelab_ide::{Lens, LensAction, allow_action, apply_safe_fixes};
use corelab_source::{Edit, Fix, LineIndex, Span};
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use crate::documents::Snapshot;
use crate::server::Server;
use crate::wire;

const RUN: &str = "corelab.run";
const SHOW_DEBUG_COMMAND: &str = "corelab.showDebugCommand";
const APPLY_EDIT: &str = "corelab.applyEdit";
/// The extension's own.
const START_DEBUGGING: &str = "corelab.startDebugging";

pub const COMMANDS: [&str; 3] = [RUN, SHOW_DEBUG_COMMAND, APPLY_EDIT];
pub const KINDS: [CodeActionKind; 4] = [
    CodeActionKind::QUICKFIX,
    CodeActionKind::REFACTOR_REWRITE,
    CodeActionKind::SOURCE_FIX_ALL,
    CodeActionKind::SOURCE,
];

impl Server {
    pub fn code_actions(&self, snapshot: &Snapshot, params: &CodeActionParams) -> Vec<CodeActionOrCommand> {
        let (span, source) = (snapshot.text.span(params.range), &snapshot.analysis.document().text);
        let action = |kind: CodeActionKind, fix: Fix| CodeAction {
            title: fix.title,
            kind: Some(kind),
            edit: Some(wire::workspace_edit(fix.edits, &snapshot.uri, &snapshot.text)),
            ..Default::default()
        };
        let mut actions = Vec::new();
        let here: Vec<_> = snapshot.diagnostics().iter().filter(|diagnostic| diagnostic.span.meets(span)).collect();
        for diagnostic in &here {
            let mended = wire::diagnostic(diagnostic, &snapshot.uri, &snapshot.text, self.abilities());
            actions.extend(diagnostic.fixes.iter().enumerate().map(|(rank, fix)| CodeAction {
                diagnostics: Some(vec![mended.clone()]),
                is_preferred: Some(rank == 0),
                ..action(CodeActionKind::QUICKFIX, fix.clone())
            }));
        }
        actions.extend(
            snapshot.analysis.actions(span).into_iter().map(|fix| action(CodeActionKind::REFACTOR_REWRITE, fix)),
        );
        let lints = here.iter().filter(|diagnostic| !diagnostic.is_error());
        actions.extend(lints.map(|lint| action(CodeActionKind::QUICKFIX, allow_action(source, lint))));

        let only = params.context.only.as_deref();
        let is_wanted = |kind: &CodeActionKind| {
            let is_within =
                |wanted: &CodeActionKind| format!("{}.", kind.as_str()).starts_with(&format!("{}.", wanted.as_str()));
            only.is_none_or(|wanted| wanted.iter().any(is_within))
        };
        // It analyses the text several times, so it is offered only when it is asked for by name.
        if only.is_some() && is_wanted(&CodeActionKind::SOURCE_FIX_ALL) {
            actions.extend(self.fix_all(snapshot).map(|fix| action(CodeActionKind::SOURCE_FIX_ALL, fix)));
        }
        actions.extend(self.lens_actions(snapshot, span));
        actions.retain(|action| action.kind.as_ref().is_some_and(is_wanted));
        actions.into_iter().map(|action| self.as_client_takes(action)).collect()
    }

    fn fix_all(&self, snapshot: &Snapshot) -> Option<Fix> {
        let document = snapshot.analysis.document();
        let (fixed, count) = apply_safe_fixes(&**self.languages.by_id(snapshot.language)?, document.clone());
        let everything = Edit::replace(Span::new(0, document.text.len()), &*fixed.text);
        (count > 0).then(|| Fix::safe("Apply all safe fixes", vec![everything]))
    }

    /// Helix has no lenses. Those of the whole file are offered anywhere, and a task's on its line.
    fn lens_actions(&self, snapshot: &Snapshot, span: Span) -> Vec<CodeAction> {
        let lines = LineIndex::new(&snapshot.analysis.document().text);
        let applies = |lens: &Lens| lens.task.is_none() || lines.span(lines.line_of(lens.span.start)).meets(span);
        let commands =
            snapshot.analysis.lenses().into_iter().filter(applies).filter_map(|lens| self.command(snapshot, &lens));
        let action = |command: Command| CodeAction {
            title: command.title.clone(),
            kind: Some(CodeActionKind::SOURCE),
            command: Some(command),
            ..Default::default()
        };
        commands.map(action).collect()
    }

    /// An old client takes only commands, and applies an edit when the server asks it to.
    fn as_client_takes(&self, action: CodeAction) -> CodeActionOrCommand {
        if self.abilities().has_action_literals || !self.abilities().applies_edits {
            return action.into();
        }
        action
            .command
            .unwrap_or_else(|| Command::new(action.title, APPLY_EDIT.into(), Some(vec![json!(action.edit)])))
            .into()
    }

    pub fn lenses(&self, snapshot: &Snapshot) -> Vec<CodeLens> {
        let lens = |span, command| CodeLens { range: snapshot.text.range(span), command: Some(command), data: None };
        let found = snapshot.analysis.lenses();
        let mut lenses: Vec<CodeLens> =
            found.iter().filter_map(|found| Some(lens(found.span, self.command(snapshot, found)?))).collect();
        let lost = self
            .state()
            .documents
            .get(&snapshot.uri)
            .and_then(|document| document.scoring.lost_round(document.path.as_deref()?));
        if let Some(((title, fields), first)) = lost.zip(found.first()) {
            lenses.push(lens(first.span, self.debug_command(title, fields)));
        }
        lenses
    }

    fn command(&self, snapshot: &Snapshot, lens: &Lens) -> Option<Command> {
        let what = lens.task.map(|task| format!(" task {task}")).unwrap_or_default();
        Some(match lens.action {
            LensAction::Run => {
                Command::new(format!("Run{what}"), RUN.into(), Some(vec![json!(snapshot.uri), json!(lens.task)]))
            }
            LensAction::Debug => {
                let program = snapshot.analysis.document().path.as_ref()?.to_string_lossy();
                let mut fields = json!({"program": program, "stopOnEntry": true});
                if let Some(task) = lens.task {
                    fields["task"] = task.into();
                }
                self.debug_command(format!("Debug{what}"), fields)
            }
        })
    }

    fn debug_command(&self, title: String, fields: Value) -> Command {
        let command = if self.abilities().has_our_commands { START_DEBUGGING } else { SHOW_DEBUG_COMMAND };
        Command::new(title, command.into(), Some(vec![fields]))
    }

    pub async fn execute(&self, params: ExecuteCommandParams) -> Result<Value> {
        let argument = |index: usize| params.arguments.get(index).cloned().unwrap_or_default();
        let malformed = |_| Error::invalid_params(format!("{} has a malformed argument", params.command));
        let (kind, message) = match params.command.as_str() {
            RUN => {
                let uri: Uri = serde_json::from_value(argument(0)).map_err(malformed)?;
                let snapshot = self.snapshot(&uri).ok_or_else(|| Error::invalid_params("that document is not open"))?;
                let task = argument(1).as_u64().map(|task| task as usize);
                let ran = tokio::task::spawn_blocking(move || snapshot.analysis.run(task)).await;
                match ran.map_err(|_| Error::internal_error())? {
                    Ok(report) if report.succeeded => (MessageType::INFO, report.summary),
                    Ok(report) => (MessageType::WARNING, report.summary),
                    Err(reason) => (MessageType::ERROR, reason),
                }
            }
            SHOW_DEBUG_COMMAND => (MessageType::INFO, format!("To debug, type {}", helix_line(&argument(0)))),
            APPLY_EDIT => {
                let (client, edit) = (self.client.clone(), serde_json::from_value(argument(0)).map_err(malformed)?);
                tokio::spawn(async move { client.apply_edit(edit).await });
                return Ok(Value::Null);
            }
            unknown => return Err(Error::invalid_params(format!("there is no command {unknown}"))),
        };
        self.client.show_message(kind, wire::inert(&message)).await;
        Ok(message.into())
    }
}

/// The Helix command that launches with these fields.
pub fn helix_line(fields: &Value) -> String {
    let word = |value: &Value| {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let here = std::env::current_dir().unwrap_or_default();
        let text =
            std::path::Path::new(&text).strip_prefix(here).map_or(text.clone(), |near| near.display().to_string());
        let is_plain = text.chars().all(|next| next.is_alphanumeric() || "/._-".contains(next));
        if is_plain { text } else { format!("'{}'", text.replace('\'', "''")) }
    };
    let (template, more) = match (&fields["opponents"][0], &fields["task"]) {
        (Value::Null, Value::Null) => ("launch", vec![]),
        (Value::Null, task) => ("task", vec![task]),
        (opponent, _) => ("round", vec![opponent, &fields["seed"], &fields["round"]]),
    };
    let words: Vec<String> = [&fields["program"]].into_iter().chain(more).map(word).collect();
    format!(":debug-start {template} {}", words.join(" "))
}
