//! Questions about documents that take more than one call of an analysis.

use corelab_base::{Edit, LineIndex, Span};
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::index::Search;
use crate::outbox::failed;
use crate::session::Session;
use crate::snapshot::Snapshot;
use crate::tasks::{Output, Work};
use crate::wire;

impl Snapshot {
    pub fn locations(&self, offset: usize, definitions: bool, uses: bool) -> Vec<Location> {
        let found = self.analysis.occurrences(offset).into_iter();
        let wanted = found.filter(|found| if found.is_definition { definitions } else { uses });
        wanted.map(|found| Location::new(self.uri.clone(), self.text.range(found.span))).collect()
    }

    pub fn format(&self, range: Option<Range>) -> Result<Vec<TextEdit>> {
        let whole_lines = range.map(|range| {
            let (lines, span) = (LineIndex::new(&self.analysis.document().text), self.text.span(range));
            // A selection of whole lines ends at the start of the next.
            let last = if range.end.character == 0 { span.end.saturating_sub(1).max(span.start) } else { span.end };
            lines.span(lines.line_of(span.start)).join(lines.span(lines.line_of(last)))
        });
        let is_wanted = |edit: &Edit| whole_lines.is_none_or(|lines: Span| lines.touches(edit.span.start));
        let edits = self.analysis.format().map_err(|reason| failed(format!("cannot format: {reason}")))?;
        Ok(wire::edits(edits.into_iter().filter(is_wanted), &self.text))
    }

    /// The triggers that the server declares are those of all languages together.
    pub fn completions(&self, offset: usize, context: Option<&CompletionContext>) -> Vec<corelab_ide::Completion> {
        match context.and_then(|context| context.trigger_character.as_deref()?.chars().next()) {
            None => self.analysis.completions(offset),
            Some(trigger) if self.language.completion_triggers().contains(&trigger) => {
                self.analysis.triggered_completions(offset, trigger)
            }
            Some(_) => Vec::new(),
        }
    }
}

impl Session {
    pub fn search(&mut self, query: String) -> oneshot::Receiver<Output> {
        let files = self.files();
        let search = Search {
            query,
            open: self.documents.values_mut().filter_map(|document| document.snapshot(files.clone())).collect(),
            folders: self.folders.clone(),
            index: self.index.clone(),
            files: self.host.files.clone(),
            languages: self.languages.clone(),
            unit: self.abilities.unit,
        };
        self.await_task(None, Work::Search(search)).1
    }
}
