//! Showing what the searches have found, and putting their changes in the text.

use corelab_api::improve::{Standing, Taking};
use corelab_base::LineIndex;
use corelab_base::wording::{counted, markdown_text};
use corelab_ide::{Hover, InlayHint, InlayKind};
use serde_json::json;
use tower_lsp_server::ls_types::request::ApplyWorkspaceEdit;
use tower_lsp_server::ls_types::{ApplyWorkspaceEditParams, Command, Range, Uri};

use crate::commands::TAKE_CHANGES;
use crate::extensions::{Advice, OfferedChange, SearchSoFar, WorthOfLine};
use crate::found::Search;
use crate::session::Session;
use crate::snapshot::Snapshot;
use crate::wire;

impl Session {
    pub fn advice(&mut self, uri: &Uri) -> Advice {
        let target = self.snapshot(uri).map(|snapshot| snapshot.target()).unwrap_or_default();
        let Some(open) = self.documents.get_mut(uri) else { return no_advice(uri) };
        let (kept, text) = (&mut open.advice, &open.content);
        kept.shown_for = (kept.improvement.is_some() || kept.worth.is_some()).then(|| (text.clone(), target.clone()));
        let so_far = |search: &Search| SearchSoFar {
            has_view: !search.is_for_a_part,
            percentage: search.percentage,
            detail: if search.news.is_empty() {
                format!("{}…", search.title)
            } else {
                format!("{}: {}", search.title, search.news)
            },
        };
        Advice {
            uri: uri.clone(),
            search: kept.search.as_ref().map(so_far),
            failure: kept.failure.clone(),
            edits: kept.improvement.as_ref().map(|found| found.offered(text, &target)),
            worth: kept.worth.as_ref().map(|found| found.offered(text, &target)),
        }
    }

    pub fn publish_advice(&mut self, uri: &Uri) {
        if self.abilities.has_our_commands {
            let advice = self.advice(uri);
            self.outbox.notify::<Advice>(advice);
        }
    }

    /// In the lenses and the hints too.
    pub fn show_advice(&mut self, uri: &Uri) {
        self.publish_advice(uri);
        self.refresh_views();
    }

    pub fn follow_edits_in_advice(&mut self) {
        for uri in self.uris_where(|open| open.advice.shown_for.is_some()) {
            let (target, open) = (self.snapshot(&uri).map(|snapshot| snapshot.target()), &self.documents[&uri]);
            if open.advice.shown_for != target.map(|target| (open.content.clone(), target)) {
                self.publish_advice(&uri);
            }
        }
    }

    pub fn forget_advice(&mut self, uri: &Uri) {
        let had_search = self.end_search(uri).is_some();
        if self.abilities.has_our_commands
            && (had_search || self.documents.get(uri).is_some_and(|open| open.advice.shown_for.is_some()))
        {
            self.outbox.notify::<Advice>(no_advice(uri));
        }
    }

    /// One change, or all that are open.
    pub fn take_changes(&mut self, snapshot: &Snapshot, chosen: Option<usize>) -> Result<(), String> {
        let found =
            self.documents[&snapshot.uri].advice.improvement.as_ref().ok_or("no search has found any change")?;
        let text = &snapshot.analysis.document().text;
        let (offered, taking) =
            (found.offered(text, &snapshot.target()), Taking::new(&found.result, &found.text, text));
        let is_blocked = |change: &OfferedChange| change.standing == Standing::Blocked;
        let changes = match chosen.map(|index| (index, offered.changes.get(index))) {
            Some((index, Some(change))) if change.can_be_taken => vec![index],
            Some((_, Some(change))) if change.standing == Standing::Open => {
                return Err("that change only works together with the others".to_owned());
            }
            None if !offered.changes.iter().any(is_blocked) => taking.open(),
            _ => Vec::new(),
        };
        let edits = taking.edits(&changes).filter(|edits| !edits.is_empty());
        let edit = wire::workspace_edit(
            edits.ok_or("The lines that it would change have been edited since the search.")?,
            &snapshot.uri,
            &snapshot.text,
        );
        self.outbox.request::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams { label: Some("Improve".to_owned()), edit });
        Ok(())
    }

    /// An editor that has no view of them gets all wherever the cursor is. Ours get them on the first line.
    pub fn change_commands(&self, snapshot: &Snapshot, range: Range) -> Vec<Command> {
        let found = self.documents.get(&snapshot.uri).and_then(|open| open.advice.improvement.as_ref());
        let Some(found) = found.filter(|_| !self.abilities.has_our_commands || range.start.line == 0) else {
            return Vec::new();
        };
        let offered = found.offered(&snapshot.analysis.document().text, &snapshot.target());
        let command = |title: String, gain: f64, change: Option<usize>| {
            let title = if offered.is_old {
                format!("{title} ({gain:+.1} before your edits)")
            } else {
                format!("{title} ({gain:+.1})")
            };
            Command::new(title, TAKE_CHANGES.into(), Some(vec![json!(snapshot.uri), json!({"change": change})]))
        };
        let open = offered.changes.iter().filter(|change| change.standing == Standing::Open).count();
        let all = offered.can_take_all.then(|| match open == offered.changes.len() {
            true => command(format!("Take all {}", counted(open, "change")), found.result.gain.written(), None),
            false => command(
                format!("Take the other {}, for a total", counted(open, "change")),
                found.result.gain.written(),
                None,
            ),
        });
        let single =
            offered.changes.iter().enumerate().filter(|(_, change)| change.can_be_taken).map(|(index, change)| {
                // With no other change taken, its gain is the one that it has alone.
                let alone = found.result.changes[index].alone.filter(|_| open == offered.changes.len());
                command(change.title.clone(), alone.map_or(change.gain, |alone| alone.gain.written()), Some(index))
            });
        all.into_iter().chain(single).collect()
    }

    /// At the ends of their lines, while they are true.
    pub fn worth_hints(&self, snapshot: &Snapshot) -> Vec<InlayHint> {
        let (text, found) = (
            &snapshot.analysis.document().text,
            self.documents.get(&snapshot.uri).and_then(|open| open.advice.worth.as_ref()),
        );
        let Some(worth) = found.map(|found| found.offered(text, &snapshot.target())).filter(|worth| !worth.is_old)
        else {
            return Vec::new();
        };
        let lines = LineIndex::new(text);
        let hint = |line: WorthOfLine| InlayHint {
            offset: lines.span(line.line - 1).end,
            label: format!("  {}", line.phrase),
            kind: InlayKind::Worth,
        };
        worth.lines.into_iter().map(hint).collect()
    }

    /// For an editor that shows no hints or no view: the line's worth, and what the changes to it do.
    pub fn advice_hover(&self, snapshot: &Snapshot, offset: usize) -> Option<Hover> {
        let (text, kept) = (&snapshot.analysis.document().text, &self.documents.get(&snapshot.uri)?.advice);
        let (line, span) =
            Some(LineIndex::new(text)).map(|lines| (lines.line_of(offset) + 1, lines.span(lines.line_of(offset))))?;
        let worth = self
            .worth_hints(snapshot)
            .into_iter()
            .filter(|hint| hint.offset == span.end)
            .map(|hint| format!("This line: {}.", hint.label.trim()));
        let edits = kept
            .improvement
            .as_ref()
            .map(|found| found.offered(text, &snapshot.target()))
            .filter(|edits| !edits.is_old);
        let is_here = |change: &OfferedChange| {
            change.hunks.iter().any(|hunk| (hunk.line..hunk.line + hunk.old.lines().count().max(1)).contains(&line))
        };
        let changes = edits
            .into_iter()
            .flat_map(|edits| edits.changes)
            .filter(|change| change.standing == Standing::Open && is_here(change));
        let sentences =
            worth.chain(changes.map(|change| {
                format!("The search suggests: {} ({:+.1}). {}", change.title, change.gain, change.effect)
            }));
        let markdown = Vec::from_iter(sentences.map(|sentence| markdown_text(&sentence.replace('`', "")))).join("\n\n");
        (!markdown.is_empty()).then_some(Hover { span, markdown })
    }
}

fn no_advice(uri: &Uri) -> Advice {
    Advice { uri: uri.clone(), search: None, failure: None, edits: None, worth: None }
}
