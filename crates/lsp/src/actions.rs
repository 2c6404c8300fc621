//! Code actions.

use corelab_base::{Edit, Fix, LineIndex, Span};
use corelab_ide::apply_safe_fixes;
use serde_json::json;
use tower_lsp_server::ls_types::*;

use crate::commands::APPLY_EDIT;
use crate::session::Session;
use crate::snapshot::Snapshot;
use crate::wire;

const PIN: CodeActionKind = CodeActionKind::new("source.pinClaims");

pub const KINDS: [CodeActionKind; 5] = [
    CodeActionKind::QUICKFIX,
    CodeActionKind::REFACTOR_REWRITE,
    CodeActionKind::SOURCE_FIX_ALL,
    CodeActionKind::SOURCE,
    PIN,
];

impl Session {
    pub fn code_actions(&self, snapshot: &Snapshot, params: &CodeActionParams) -> Vec<CodeActionOrCommand> {
        let span = snapshot.text.span(params.range);
        let action = |kind: CodeActionKind, fix: Fix| CodeAction {
            title: fix.title,
            kind: Some(kind),
            edit: Some(wire::workspace_edit(fix.edits, &snapshot.uri, &snapshot.text)),
            ..Default::default()
        };
        let mut actions = Vec::new();
        let diagnostics = self.diagnostics_of(snapshot);
        let here: Vec<_> = diagnostics.iter().filter(|diagnostic| diagnostic.span.meets(span)).collect();
        for diagnostic in &here {
            let mended = wire::diagnostic(diagnostic, &snapshot.uri, &snapshot.text, &self.abilities);
            actions.extend(diagnostic.fixes.iter().enumerate().map(|(rank, fix)| CodeAction {
                diagnostics: Some(vec![mended.clone()]),
                is_preferred: Some(rank == 0),
                ..action(CodeActionKind::QUICKFIX, fix.clone())
            }));
        }
        actions.extend(self.moment_actions(snapshot, span));
        actions.extend(
            self.change_commands(snapshot, params.range).into_iter().map(|it| running(CodeActionKind::QUICKFIX, it)),
        );
        actions.extend(
            snapshot.analysis.actions(span).into_iter().map(|fix| action(CodeActionKind::REFACTOR_REWRITE, fix)),
        );
        let lints = here.iter().filter(|diagnostic| !diagnostic.is_error());
        actions.extend(lints.filter_map(|lint| Some(action(CodeActionKind::QUICKFIX, snapshot.analysis.waive(lint)?))));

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
        actions.extend(snapshot.study.get().and_then(|study| study.pin.clone()).map(|fix| action(PIN, fix)));
        actions.extend(self.search_commands(snapshot).into_iter().map(|it| running(CodeActionKind::SOURCE, it)));
        if is_wanted(&CodeActionKind::REFACTOR_REWRITE) {
            let parts = self.part_commands(snapshot, params.range.start.line as usize);
            actions.extend(parts.into_iter().map(|it| running(CodeActionKind::REFACTOR_REWRITE, it)));
        }
        // They are many, so they stay out of the way on the first line. Our own clients have a list.
        if params.range.start.line == 0 && !self.abilities.has_our_commands {
            actions.extend(self.version_commands(snapshot).into_iter().map(|it| running(CodeActionKind::SOURCE, it)));
        }
        actions.retain(|action| action.kind.as_ref().is_some_and(is_wanted));
        actions.into_iter().map(|action| self.as_client_takes(action)).collect()
    }

    fn fix_all(&self, snapshot: &Snapshot) -> Option<Fix> {
        let document = snapshot.analysis.document();
        let (fixed, count) = apply_safe_fixes(&*snapshot.language, document.clone());
        let everything = Edit::replace(Span::new(0, document.text.len()), &*fixed.text);
        (count > 0).then(|| Fix::safe("Apply all safe fixes", vec![everything]))
    }

    /// They count as fixes, since those are what an editor offers beside a diagnostic.
    fn moment_actions(&self, snapshot: &Snapshot, span: Span) -> Vec<CodeAction> {
        let lines = LineIndex::new(&snapshot.analysis.document().text);
        let here =
            self.moments(snapshot).filter(|(moment, _)| lines.span(lines.line_of(moment.span.start)).meets(span));
        here.map(|(_, command)| running(CodeActionKind::QUICKFIX, command)).collect()
    }

    /// Some clients have no lenses. Those of the whole file are offered anywhere, and a task's on its line.
    fn lens_actions(&self, snapshot: &Snapshot, span: Span) -> Vec<CodeAction> {
        let lines = LineIndex::new(&snapshot.analysis.document().text);
        let offers = self.offers(snapshot).into_iter();
        let applying =
            offers.filter(|offer| offer.is_for_whole_file || lines.span(lines.line_of(offer.span.start)).meets(span));
        applying.map(|offer| running(CodeActionKind::SOURCE, offer.command)).collect()
    }

    /// An old client takes only commands, and can get an edit only by being asked to apply it.
    fn as_client_takes(&self, action: CodeAction) -> CodeActionOrCommand {
        if self.abilities.has_action_literals {
            return action.into();
        }
        let apply = || Command::new(action.title, APPLY_EDIT.into(), Some(vec![json!(action.edit)]));
        action.command.unwrap_or_else(apply).into()
    }
}

fn running(kind: CodeActionKind, command: Command) -> CodeAction {
    CodeAction { title: command.title.clone(), kind: Some(kind), command: Some(command), ..Default::default() }
}
