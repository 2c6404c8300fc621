//! The texts that scores are compared with. They are kept in the host's cache, so that they outlive the editor. One
//! that cannot be read or written is only forgotten.

use std::path::{Path, PathBuf};

use corelab_api::score::has_score;
use corelab_base::{Files, fingerprint};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp_server::ls_types::Uri;

use crate::documents::OpenDocument;
use crate::scores::{Baselines, Occasion};
use crate::session::Session;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    baselines: Baselines,
}

fn place(identity: &Path, files: &dyn Files) -> Option<PathBuf> {
    let name = fingerprint(identity.as_os_str().as_encoded_bytes());
    Some(files.cache_folder()?.join("baselines").join(name + ".json"))
}

fn load(identity: &Path, files: &dyn Files) -> Option<Baselines> {
    let stored: Stored = serde_json::from_str(&files.read_regular(&place(identity, files)?).ok()?.text).ok()?;
    (stored.version == VERSION).then_some(stored.baselines)
}

fn store(identity: &Path, baselines: &Baselines, files: &dyn Files) {
    let text = json!(Stored { version: VERSION, baselines: baselines.clone() }).to_string();
    if let Some(Err(error)) = place(identity, files).map(|place| files.write(&place, text.as_bytes())) {
        tracing::warn!(%error, "cannot keep a baseline");
    }
}

impl Session {
    /// Once the user follows a document's score. One that was only opened leaves nothing in the cache.
    pub fn keep_baselines(&mut self, uri: &Uri) {
        let Some(OpenDocument { identity: Some(identity), scores, .. }) = self.documents.get_mut(uri) else { return };
        if std::mem::take(&mut scores.is_unstored) {
            store(identity, &scores.baselines, &*self.host.files);
        }
    }

    /// The text that a document is opened with is its baseline, unless an earlier one was kept. Then the user was
    /// following its score, and gets it back.
    pub fn recall_baselines(&mut self, uri: &Uri) -> Option<()> {
        let snapshot = self.snapshot(uri).filter(|snapshot| has_score(snapshot.language.id()))?;
        let document = self.documents.get_mut(uri)?;
        let kept = document.identity.as_deref().and_then(|identity| load(identity, &*self.host.files));
        // An empty file is a new one, whatever was at its path before.
        let kept = kept.filter(|_| !document.content.trim().is_empty());
        let was_followed = kept.is_some();
        document.scores.baselines = kept.unwrap_or_default();
        if !snapshot.has_errors() && !document.scores.baselines.contains_key(&snapshot.target()) {
            document.scores.baselines.insert(snapshot.target(), document.content.to_string());
            document.scores.is_unstored = true;
        }
        was_followed.then(|| self.score(uri, Occasion::Renewal))
    }

    /// After the client has moved a file or a folder.
    pub fn move_baselines(&mut self, old: &Path, new: &Path) {
        let files = self.host.files.clone();
        for moved in files.sources(new, &self.languages.extensions()).files {
            let within = moved.strip_prefix(new).ok().filter(|rest| !rest.as_os_str().is_empty());
            let (before, identity) =
                (files.identity(&within.map_or(old.into(), |rest| old.join(rest))), files.identity(&moved));
            let Some(kept) = load(&before, &*files) else { continue };
            store(&identity, &kept, &*files);
            for uri in self.uris_where(|document| document.identity.as_ref() == Some(&identity)) {
                self.recall_baselines(&uri);
            }
        }
    }

    pub fn reset_baseline(&mut self, uri: &Uri) -> Result<(), String> {
        let snapshot = self
            .snapshot(uri)
            .filter(|snapshot| !snapshot.has_errors())
            .ok_or("a file with errors cannot be a baseline")?;
        let document = self.documents.get_mut(uri).ok_or("that document is not open")?;
        document.scores.baselines.insert(snapshot.target(), document.content.to_string());
        document.scores.is_unstored = true;
        document.scores.last.iter_mut().for_each(|last| last.is_outdated = true);
        self.keep_baselines(uri);
        self.score(uri, Occasion::Save);
        Ok(())
    }
}
