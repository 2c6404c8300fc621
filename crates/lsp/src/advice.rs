//! Showing what the searches have found.

use std::path::PathBuf;

use corelab_api::improve::Standing;
use corelab_base::LineIndex;
use corelab_base::wording::{counted, markdown_text};
use corelab_ide::{Hover, InlayHint, InlayKind};
use serde_json::json;
use tower_lsp_server::ls_types::{Command, MessageType, Range, Uri};

use crate::commands::TAKE_CHANGES;
use crate::extensions::{Advice, OfferedChange, SearchSoFar, WorthOfLine};
use crate::found::{KeptAdvice, Search};
use crate::session::Session;
use crate::snapshot::Snapshot;

/// For so many closed documents, what a search has found is kept.
const MOST_CLOSED: usize = 20;

impl Session {
    /// The hill, with the `corelab.toml` and any opponents that the client has chosen.
    pub fn search_target(&self, snapshot: &Snapshot) -> String {
        let opponents = self.documents.get(&snapshot.uri).and_then(|open| open.advice.opponents.as_ref());
        format!("{} {opponents:?} {}", snapshot.target(), snapshot.analysis.document().config.text)
    }

    pub fn note_opponents(&mut self, uri: &Uri, opponents: &Option<Vec<PathBuf>>) {
        self.documents.get_mut(uri).into_iter().for_each(|open| open.advice.opponents.clone_from(opponents));
    }

    pub fn advice(&mut self, uri: &Uri) -> Advice {
        let target = self.snapshot(uri).map(|snapshot| self.search_target(&snapshot)).unwrap_or_default();
        let Some(open) = self.documents.get_mut(uri) else { return no_advice(uri) };
        let (kept, text) = (&mut open.advice, &open.content);
        kept.failure.take_if(|(of, _)| of != text);
        kept.shown_for = (!kept.is_empty()).then(|| (text.clone(), target.clone()));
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
            failure: kept.failure.as_ref().map(|(_, message)| message.clone()),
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
            let (target, open) =
                (self.snapshot(&uri).map(|snapshot| self.search_target(&snapshot)), &self.documents[&uri]);
            if open.advice.shown_for != target.map(|target| (open.content.clone(), target)) {
                self.publish_advice(&uri);
            }
        }
    }

    /// Of a document that is being closed. A file that was renamed may already be open under its new name.
    pub fn put_advice_away(&mut self, uri: &Uri) {
        let search = self.end_search(uri);
        if search.is_some() {
            self.outbox.show(MessageType::INFO, "The search has stopped, because its file was closed or renamed.");
        }
        let Some(open) = self.documents.get_mut(uri) else { return };
        let (kept, text) = (std::mem::take(&mut open.advice), open.content.clone());
        if self.abilities.has_our_commands && (search.is_some() || !kept.is_empty()) {
            self.outbox.notify::<Advice>(no_advice(uri));
        }
        if !kept.is_empty() {
            let twins = self.uris_where(|other| other.uri != *uri && other.content == text);
            self.closed_advice.push((uri.clone(), text, kept));
            self.closed_advice.drain(..self.closed_advice.len().saturating_sub(MOST_CLOSED));
            twins.iter().for_each(|twin| self.recall_advice(twin));
        }
    }

    /// For a document with the name of one that was closed, or with its text.
    pub fn recall_advice(&mut self, uri: &Uri) {
        let Some(open) = self.documents.get_mut(uri).filter(|open| open.advice.is_empty()) else { return };
        let place = self.closed_advice.iter().rposition(|(name, text, _)| name == uri || *text == open.content);
        if let Some(place) = place {
            open.advice = KeptAdvice { search: open.advice.search.take(), ..self.closed_advice.remove(place).2 };
            self.show_advice(uri);
        }
    }

    /// With `is_urgent`, also to a client that has a view, which may be hidden.
    pub fn tell_of_failure(&mut self, uri: &Uri, message: String, is_urgent: bool) {
        if is_urgent || !self.abilities.has_our_commands {
            self.outbox.show(MessageType::WARNING, &self.abilities.editor.fit(&message));
        }
        if let Some(open) = self.documents.get_mut(uri) {
            open.advice.failure = Some((open.content.clone(), message));
        }
        self.show_advice(uri);
    }

    /// An editor that has no view of them gets all wherever the cursor is. Ours get them on the first line.
    pub fn change_commands(&self, snapshot: &Snapshot, range: Range) -> Vec<Command> {
        let found = self.documents.get(&snapshot.uri).and_then(|open| open.advice.improvement.as_ref());
        let Some(found) = found.filter(|_| !self.abilities.has_our_commands || range.start.line == 0) else {
            return Vec::new();
        };
        let offered = found.offered(&snapshot.analysis.document().text, &self.search_target(snapshot));
        let open = offered.changes.iter().filter(|change| change.standing == Standing::Open).count();
        let command = |title: String, gain: f64, change: Option<usize>| {
            let is_alone = change.is_some() && open > 1 && open == offered.changes.len();
            let (alone, old) =
                (if is_alone { " alone" } else { "" }, if offered.is_old { ", may be out of date" } else { "" });
            let title = format!("{title} ({gain:+.1}{alone}{old})");
            Command::new(title, TAKE_CHANGES.into(), Some(vec![json!(snapshot.uri), json!({"change": change})]))
        };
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
        let Some(worth) =
            found.map(|found| found.offered(text, &self.search_target(snapshot))).filter(|worth| !worth.is_old)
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
            .map(|found| found.offered(text, &self.search_target(snapshot)))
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
