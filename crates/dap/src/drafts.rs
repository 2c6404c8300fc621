//! The text that the client has of each file, which its line numbers count in. It may be newer than the run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelab_base::Files;
use corelab_debug::{LineMap, Program};
use serde_json::Value;

#[derive(Default)]
pub struct Drafts {
    /// By identity: an unsaved text, and what the file held when it was sent.
    unsaved: HashMap<PathBuf, (Arc<str>, Option<Arc<str>>)>,
}

fn saved(path: &Path, files: &dyn Files) -> Option<Arc<str>> {
    files.read_regular(path).ok().map(|file| file.text.into())
}

impl Drafts {
    /// A request with `sources` names all the unsaved texts.
    pub fn note(&mut self, sources: &Value, folder: &Path, files: &dyn Files) {
        let Some(sources) = sources.as_object() else { return };
        let draft = |(path, text): (&String, &Value)| {
            let identity = files.identity(&folder.join(path));
            let draft = (text.as_str()?.into(), saved(&identity, files));
            Some((identity, draft))
        };
        self.unsaved = sources.iter().filter_map(draft).collect();
    }

    /// An unsaved text holds until its file changes.
    pub fn text(&self, identity: &Path, files: &dyn Files) -> Option<Arc<str>> {
        let now = saved(identity, files);
        self.unsaved.get(identity).filter(|(_, then)| *then == now).map(|(text, _)| text.clone()).or(now)
    }

    /// As the launch field `sources`.
    pub fn as_field(&self, files: &dyn Files) -> Value {
        let entry = |identity: &PathBuf| {
            Some((identity.to_string_lossy().into_owned(), self.text(identity, files)?.to_string()))
        };
        self.unsaved.keys().filter_map(entry).collect()
    }

    /// From the lines of the run to the client's.
    pub fn lines_of(&self, path: &Path, program: &Program, files: &dyn Files) -> LineMap {
        let identity = files.identity(path);
        let launched = program.threads.iter().find(|thread| thread.identity == identity).map(|thread| &thread.text);
        let texts = launched.zip(self.text(&identity, files));
        texts.map_or_else(|| LineMap::new("", ""), |(launched, now)| LineMap::new(launched, &now))
    }
}
