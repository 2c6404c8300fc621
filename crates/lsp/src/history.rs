//! Keeping each warrior's history as it is opened, saved, scored and moved.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use corelab_api::history::{History, Intent, Sighting, gone};
use corelab_api::score::{Score, has_score};
use tower_lsp_server::ls_types::{MessageType, Uri};

use crate::documents::OpenDocument;
use crate::history_file;
use crate::past::Past;
use crate::scores::Occasion;
use crate::session::Session;
use crate::snapshot::Snapshot;

/// How long a text that the editor saved by itself must stay, to be kept as a version.
const REST: Duration = Duration::from_secs(20);

impl OpenDocument {
    pub fn baseline(&self, target: &str) -> Option<&String> {
        self.past.history.baseline(&self.content, target).map(|version| &version.text)
    }
}

impl Session {
    fn snapshot_of_warrior(&mut self, uri: &Uri) -> Option<Arc<Snapshot>> {
        self.snapshot(uri).filter(|snapshot| has_score(snapshot.language.id()))
    }

    fn sighting<'a>(&self, snapshot: &'a Snapshot, hill: &'a str) -> Sighting<'a> {
        let (text, has_errors) = (&snapshot.analysis.document().text, snapshot.has_errors());
        Sighting { text, hill, has_errors, time: Some(self.host.clock.date()) }
    }

    /// Nothing is stored for a document that was only opened. If its score was being followed, that is made again.
    pub fn recall_history(&mut self, uri: &Uri) -> Option<()> {
        let snapshot = self.snapshot_of_warrior(uri)?;
        let stored = self.documents[uri].identity.as_deref().and_then(|at| history_file::load(at, &*self.host.files));
        let mut history = stored.clone().unwrap_or_default();
        // VS Code counts a buffer's versions from 1.
        let was_edited = self.documents[uri].version > 1;
        let was_followed = history.open(self.sighting(&snapshot, &snapshot.target()), was_edited);
        self.documents.get_mut(uri)?.past = Past { history, stored, ..Past::default() };
        was_followed.then(|| self.score(uri, Occasion::Renewal))
    }

    /// With what another window has stored.
    pub fn catch_up_with_history(&mut self, uri: &Uri) -> Option<()> {
        let OpenDocument { identity, past, .. } = self.documents.get_mut(uri)?;
        let found = history_file::load(identity.as_deref()?, &*self.host.files)?;
        if past.stored.as_ref() != Some(&found) {
            (past.history, past.stored) = (found.clone(), Some(found));
        }
        Some(())
    }

    fn change_history<T>(&mut self, uri: &Uri, change: impl FnOnce(&mut History) -> T) -> Option<T> {
        self.catch_up_with_history(uri);
        let (files, OpenDocument { identity, past, .. }) = (&*self.host.files, self.documents.get_mut(uri)?);
        let Some(identity) = identity else { return Some(change(&mut past.history)) };
        let result = change(&mut past.history);
        if past.stored.as_ref() != Some(&past.history) {
            match history_file::store(identity, &past.history, files) {
                Ok(()) => past.stored = Some(past.history.clone()),
                Err(_) if std::mem::replace(&mut self.has_warned_of_history, true) => {}
                Err(reason) => {
                    let message = format!("Versions and baselines will last only until the editor closes: {reason}");
                    self.outbox.show(MessageType::WARNING, &self.abilities.editor.fit(&message));
                }
            }
        }
        Some(result)
    }

    /// Adds the present text, unless it has errors.
    pub fn note_version(&mut self, uri: &Uri, intent: Intent) -> Option<u32> {
        let snapshot = self.snapshot_of_warrior(uri).filter(|snapshot| !snapshot.has_errors())?;
        let (now, document) = (self.now(), self.documents.get_mut(uri)?);
        let known = document.past.draft.take().filter(|(text, _)| *text == document.content);
        document.past.draft =
            (intent == Intent::Draft).then(|| known.unwrap_or((document.content.clone(), now + REST)));
        self.add_version(&snapshot, intent)
    }

    fn add_version(&mut self, snapshot: &Snapshot, intent: Intent) -> Option<u32> {
        let hill = snapshot.target();
        let seen = self.sighting(snapshot, &hill);
        self.change_history(&snapshot.uri, |history| history.add(seen, intent))
    }

    pub fn keep_rested_drafts(&mut self) {
        let now = self.now();
        let has_rested = |open: &OpenDocument| {
            open.past.draft.as_ref().is_some_and(|(text, due)| *due <= now && *text == open.content)
        };
        for uri in self.uris_where(has_rested) {
            self.note_version(&uri, Intent::Rested);
            self.documents.get_mut(&uri).into_iter().for_each(|open| open.past.draft = None);
            self.show_score(&uri);
        }
    }

    /// `was_compared` says whether the score was asked for with a baseline.
    pub fn note_score(&mut self, uri: &Uri, (text, hill): (&str, &str), score: &Score, was_compared: bool) {
        self.change_history(uri, |history| {
            if was_compared && score.change.is_none() {
                history.drop_baseline(hill);
            }
            history.note_score(text, hill, score);
        });
    }

    /// With no version, it is the present text.
    pub fn set_baseline(&mut self, snapshot: &Snapshot, version: Option<u32>) -> Result<(), String> {
        let (uri, hill) = (&snapshot.uri, snapshot.target());
        let number = version.or_else(|| self.note_version(uri, Intent::Meant));
        let number = number.ok_or("a version with errors cannot be the baseline")?;
        if let Some(old) = self.documents[uri].past.history.version(number).filter(|old| old.hill != hill) {
            return Err(format!("version {number} is for hill {}, and the warrior is now for {hill}", old.hill));
        }
        self.change_history(uri, |history| history.set_baseline(number)).transpose()?;
        self.documents.get_mut(uri).into_iter().for_each(|open| open.scores.mark_old());
        self.score(uri, Occasion::Save);
        Ok(())
    }

    /// Gives a version's text. The present one is kept first, even with errors, so that restoring loses nothing.
    pub fn prepare_to_restore(&mut self, snapshot: &Snapshot, number: u32) -> Result<String, String> {
        let version = self.documents[&snapshot.uri].past.history.version(number);
        let Some(version) = version.cloned() else { return Err(gone(number)) };
        self.change_history(&snapshot.uri, |history| history.keep(number));
        if !snapshot.analysis.document().text.trim().is_empty() {
            self.add_version(snapshot, Intent::Rested);
        }
        Ok(version.text)
    }

    /// After the client has moved a file or a folder.
    pub fn move_histories(&mut self, old: &Path, new: &Path) {
        let files = self.host.files.clone();
        for moved in files.sources(new, &self.languages.extensions()).files {
            let within = moved.strip_prefix(new).ok().filter(|rest| !rest.as_os_str().is_empty());
            let (before, after) =
                (files.identity(&within.map_or(old.into(), |rest| old.join(rest))), files.identity(&moved));
            let history = history_file::load(&before, &*files).filter(|_| before != after);
            if history.is_some_and(|history| history_file::store(&after, &history, &*files).is_ok()) {
                self.erase_history(&before);
                self.uris_where(|open| open.identity.as_ref() == Some(&after)).iter().for_each(|uri| {
                    self.recall_history(uri);
                });
            }
        }
    }

    /// An empty history stays, or a baseline of release 0.1.0 would be taken over again.
    pub fn erase_history(&mut self, identity: &Path) {
        if history_file::load(identity, &*self.host.files).is_some()
            && let Err(error) = history_file::store(identity, &History::default(), &*self.host.files)
        {
            tracing::warn!(error, "cannot erase a history");
        }
        for uri in self.uris_where(|open| open.identity.as_deref() == Some(identity)) {
            self.stop_scoring(&uri);
            self.documents.get_mut(&uri).into_iter().for_each(|open| open.past = Past::default());
        }
    }
}
