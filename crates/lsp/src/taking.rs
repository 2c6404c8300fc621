//! Putting a search's changes in the text.

use corelab_api::improve::{Standing, Taking, new_error};
use tower_lsp_server::ls_types::request::ApplyWorkspaceEdit;
use tower_lsp_server::ls_types::*;

use crate::found::{AskedEdit, Choice};
use crate::session::Session;
use crate::snapshot::Snapshot;
use crate::wire;

/// An editor refuses an edit that a key has overtaken, and a fast typist can overtake several.
const MOST_TRIES: u32 = 40;

impl Session {
    /// The error is a reason, to follow "because".
    fn ask_for_edit(&mut self, snapshot: &Snapshot, choice: Choice, tries: u32) -> Result<(), String> {
        let (open, document) = (&self.documents[&snapshot.uri], snapshot.analysis.document());
        let found = if let Choice::Part = choice { &open.advice.part } else { &open.advice.improvement };
        let found = found.as_ref().ok_or("no search has suggested a change yet")?;
        let offered = found.offered(&document.text, &self.search_target(snapshot)).changes;
        let taking = Taking::new(&found.result, &found.text, &document.text);
        let changes = match choice {
            Choice::Change(index) => match offered.get(index) {
                Some(change) if change.can_be_taken => vec![index],
                Some(change) if change.standing == Standing::Open => {
                    return Err("it only works together with the others".to_owned());
                }
                _ => Vec::new(),
            },
            _ if offered.iter().any(|change| change.standing == Standing::Blocked) => Vec::new(),
            _ => taking.open(),
        };
        let edits = taking.edits(&changes).filter(|edits| !edits.is_empty());
        let edits = edits.ok_or("the lines that it would change have been edited since the search began")?;
        if let Some(error) = new_error(document, &edits) {
            return Err(format!("with your edits it would give an error: {error}"));
        }
        let edit = match self.abilities.checks_versions {
            true => wire::versioned_edit(edits, &snapshot.uri, open.version, &snapshot.text),
            false => wire::workspace_edit(edits, &snapshot.uri, &snapshot.text),
        };
        let request =
            self.outbox.request::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams { label: Some("Improve".into()), edit });
        self.asked_edits.insert(request, AskedEdit { uri: snapshot.uri.clone(), choice, tries: tries + 1 });
        Ok(())
    }

    /// The error is a sentence.
    pub fn take_changes(&mut self, snapshot: &Snapshot, choice: Choice) -> Result<(), String> {
        self.ask_for_edit(snapshot, choice, 0).map_err(|reason| self.refusal(&snapshot.uri, choice, &reason))
    }

    fn refusal(&self, uri: &Uri, choice: Choice, reason: &str) -> String {
        let part = self.documents[uri].advice.part.as_ref().filter(|_| matches!(choice, Choice::Part));
        match part.and_then(|part| part.result.changes.first()) {
            Some(change) => format!("\"{}\" was not applied, because {reason}.", change.title),
            None => format!("The change was not made, because {reason}."),
        }
    }

    pub fn finish_edit(&mut self, request: i64, is_applied: bool) {
        let Some(AskedEdit { uri, choice, tries }) = self.asked_edits.remove(&request) else { return };
        let Some(snapshot) = self.snapshot(&uri) else { return };
        if is_applied {
            return if let Choice::Part = choice {
                self.tell_of_part(&snapshot)
            };
        }
        let again = match tries < MOST_TRIES {
            true => self.ask_for_edit(&snapshot, choice, tries),
            false => Err("the editor refused the edit".to_owned()),
        };
        if let Err(reason) = again {
            self.tell_of_failure(&uri, self.refusal(&uri, choice, &reason), true);
        }
    }

    fn tell_of_part(&mut self, snapshot: &Snapshot) {
        let Some(advice) = self.documents.get_mut(&snapshot.uri).map(|open| &mut open.advice) else { return };
        let Some(part) = advice.part.take() else { return };
        self.outbox.show(MessageType::INFO, &self.abilities.editor.fit(&part.result.verdict_on_a_part()));
        // The view has room for one result, and changes that are still to be taken keep it.
        let text = &snapshot.analysis.document().text;
        if advice
            .improvement
            .as_ref()
            .is_none_or(|found| Taking::new(&found.result, &found.text, text).open().is_empty())
        {
            advice.improvement = Some(part);
        }
        self.show_advice(&snapshot.uri);
    }
}
